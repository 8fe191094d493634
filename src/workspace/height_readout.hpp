#pragma once

#include "navigation/terrain_collider.hpp"
#include "terrain/dem.hpp"
#include "workspace/async_query.hpp"

namespace relievo {

/// The height of the cell under the cursor: an estimate from memory at once, and the file's own value when it
/// has been read.
class HeightReadout {
public:
    struct Reading {
        CellPoint cell;
        double height;
        bool exact;
    };

    explicit HeightReadout(const WakeCallback& wake) : stored_(wake) {}

    [[nodiscard]] std::optional<Reading> follow(const std::shared_ptr<const Dem>& dem,
                                                const TerrainCollider& collider,
                                                std::optional<CellPoint> cell) {
        if (!cell) {
            stored_.follow({}, {});
            return std::nullopt;
        }
        constexpr Milliseconds kTimeout(2); // Enough for a cell that is in memory.
        const Query query{dem, dem->nearest_cell(*cell)};
        stored_.follow(query, kTimeout);
        const auto stored = stored_.result_for(query);
        return Reading{*cell, stored ? *stored : collider.real->height_at(to_uv(*cell, dem->size)),
                       stored && !dem->preview()};
    }

private:
    struct Query {
        std::shared_ptr<const Dem> dem;
        glm::ivec2 cell;
        bool quick = true;

        [[nodiscard]] float run(const Progress& /*progress*/) const {
            return dem->cell_at(to_uv(CellPoint(cell), dem->size));
        }
        bool operator==(const Query&) const = default;
    };

    AsyncQuery<Query, float> stored_;
};

} // namespace relievo
