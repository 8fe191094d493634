#pragma once

#include "io/remote/estimate.hpp"
#include "io/remote/geocoder.hpp"
#include "workspace/async_query.hpp"
#include "workspace/places/place_map.hpp"

namespace relievo {

struct PlaceSearch {
    std::string text;
    OnlineSource geocoder;
    int number = 0; ///< It rises when the user asks again.
    bool quick = false;

    [[nodiscard]] std::vector<PlaceMatch> run(const Progress& /*progress*/) const {
        return find_places(text, geocoder);
    }
    bool operator==(const PlaceSearch&) const = default;
};

/// What the Open Place sheet wants to know. All are empty while it is closed.
struct PlaceQueries {
    std::optional<PlaceSearch> search;
    std::optional<PlaceMapQuery> map;
    std::optional<EstimateQuery> estimate;
};

/// Answers them in the background.
class PlaceFinder {
public:
    explicit PlaceFinder(const WakeCallback& wake) : search_(wake), map_(wake), estimate_(wake) {}

    void follow(const PlaceQueries& queries) {
        asked_ = queries.search;
        search_.follow(queries.search, {});
        map_.follow(queries.map, {});
        estimate_.follow(queries.estimate, {});
    }

    [[nodiscard]] const QueryResult<std::vector<PlaceMatch>>& matches() const { return search_.result(); }
    /// Whether those, or their error, are of this search.
    [[nodiscard]] bool has_answered(const PlaceSearch& search) const {
        return asked_ == search && !matches().progress;
    }
    [[nodiscard]] const QueryResult<PlaceMap>& map() const { return map_.result(); }
    /// Null until it is known.
    [[nodiscard]] std::shared_ptr<const PlaceEstimate> estimate_for(const EstimateQuery& query) const {
        return estimate_.result_for(query);
    }
    [[nodiscard]] bool busy() const {
        return matches().progress || map().progress || estimate_.result().progress;
    }

private:
    std::optional<PlaceSearch> asked_;
    AsyncQuery<PlaceSearch, std::vector<PlaceMatch>> search_;
    AsyncQuery<PlaceMapQuery, PlaceMap> map_;
    AsyncQuery<EstimateQuery, PlaceEstimate> estimate_;
};

} // namespace relievo
