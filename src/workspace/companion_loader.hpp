#pragma once

#include "terrain/terrain.hpp"
#include "workspace/async_query.hpp"
#include "workspace/revisions.hpp"

namespace relievo {

/// The part of a SourceLoader that reads what follows the DEM and never holds it up: vector files, and a
/// second DEM.
class CompanionLoader {
public:
    explicit CompanionLoader(const WakeCallback& wake) : wake_(wake), pair_(wake, Priority::Background) {}

    /// Puts what there is so far into `terrain`, which has its DEM.
    void follow(Terrain& terrain, const Sources& wanted, const MemoryBudget& budget, Revisions& revisions);
    void cancel();
    [[nodiscard]] std::optional<TaskProgress> loading() const;

private:
    struct VectorQuery {
        std::filesystem::path file;
        Georeference ground;
        int revision;
        bool quick = false;

        [[nodiscard]] Features run(const Progress& progress) const;
        bool operator==(const VectorQuery&) const = default;
    };

    struct PairQuery {
        std::shared_ptr<const Dem> dem;
        DemInput first;
        DemInput second;
        int revision;
        MemoryBudget budget; ///< A change of it reads nothing again.
        bool quick = false;

        [[nodiscard]] DemPair run(const Progress& progress) const {
            return load_pair(dem, first, second, budget, progress);
        }
        bool operator==(const PairQuery& other) const {
            return std::tie(dem, second, revision) == std::tie(other.dem, other.second, other.revision);
        }
    };

    WakeCallback wake_;
    std::shared_ptr<const Dem> dem_;
    Paths second_;
    std::map<std::filesystem::path, AsyncQuery<VectorQuery, Features>> vectors_;
    AsyncQuery<PairQuery, DemPair> pair_;
};

} // namespace relievo
