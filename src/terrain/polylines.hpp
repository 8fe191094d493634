#pragma once

#include "core/geometry.hpp"
#include "core/image.hpp"
#include "core/points.hpp"
#include "terrain/cell_mask.hpp"

#include <memory>
#include <span>
#include <vector>

namespace relievo {

/// Lines and dots, to be drawn on the ground.
struct Polylines {
    /// A short stretch, so that drawing can pass over what is elsewhere. One point is a dot.
    struct Run {
        Bounds bounds;
        std::size_t first;
        std::size_t count;
        Rgba colour;
        float width_px;
    };

    Rgba colour; ///< These two are for what is added next.
    float width_px = 2;
    bool aid = false; ///< It shows over ground that is cut away, too.
    std::vector<UvPoint> points;
    std::vector<Run> runs;

    /// `cells` are those of a DEM of `size`.
    void add(std::span<const CellPoint> cells, glm::ivec2 size) {
        constexpr std::size_t kMaxSegments = 32;
        const std::size_t first = points.size();
        std::ranges::transform(cells, std::back_inserter(points),
                               [=](CellPoint cell) { return to_uv(cell, size); });
        for (std::size_t i = 0; i < cells.size() && (i == 0 || i + 1 < cells.size()); i += kMaxSegments) {
            Run& run = runs.emplace_back(Run{.first = first + i,
                                             .count = std::min(kMaxSegments + 1, cells.size() - i),
                                             .colour = colour,
                                             .width_px = width_px});
            for (const glm::dvec2 point : std::span(points).subspan(run.first, run.count)) {
                run.bounds.include(point);
            }
        }
    }
};

/// What the tools and overlays put on the terrain. Its parts are immutable, and compare by identity.
struct Annotations {
    std::vector<std::shared_ptr<const Polylines>> lines;
    std::shared_ptr<const CellMask> highlight; ///< Visible ground, to light up while the rest is dimmed.
    int observers = 1;                         ///< The highlight's marks are shares of these.
    std::shared_ptr<const CellMask> wet;       ///< Where water may stand, if not everywhere.
    bool uncut = false;                        ///< Shows the whole terrain, while a cut is being drawn on it.

    bool operator==(const Annotations&) const = default;
};

} // namespace relievo
