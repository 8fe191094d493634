#pragma once

#include "io/remote/geocoder.hpp"
#include "workspace/async_query.hpp"
#include "workspace/places/place_map.hpp"

namespace relievo {

struct PlaceSearch {
    static constexpr bool quick = false; // NOLINT(readability-identifier-naming): as AsyncQuery has it.

    std::string text;
    OnlineSource geocoder;
    int number = 0; ///< It rises when the user asks again.

    [[nodiscard]] std::vector<PlaceMatch> run(const Progress& /*progress*/) const {
        return find_places(text, geocoder);
    }
    bool operator==(const PlaceSearch&) const = default;
};

/// What the Open Place sheet wants to know. Both are empty while it is closed.
struct PlaceQueries {
    std::optional<PlaceSearch> search;
    std::optional<PlaceMapQuery> map;
};

/// Answers them in the background.
class PlaceFinder {
public:
    explicit PlaceFinder(const WakeCallback& wake) : search_(wake), map_(wake) {}

    void follow(const PlaceQueries& queries) {
        asked_ = queries.search;
        search_.follow(queries.search, {});
        map_.follow(queries.map, {});
    }

    [[nodiscard]] const QueryResult<std::vector<PlaceMatch>>& matches() const { return search_.result(); }
    /// Whether those, or their error, are of this search.
    [[nodiscard]] bool has_answered(const PlaceSearch& search) const {
        return asked_ == search && !matches().progress;
    }
    [[nodiscard]] const QueryResult<PlaceMap>& map() const { return map_.result(); }
    [[nodiscard]] bool busy() const { return matches().progress || map().progress; }

private:
    std::optional<PlaceSearch> asked_;
    AsyncQuery<PlaceSearch, std::vector<PlaceMatch>> search_;
    AsyncQuery<PlaceMapQuery, PlaceMap> map_;
};

} // namespace relievo
