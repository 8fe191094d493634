#pragma once

#include "core/geometry.hpp"
#include "core/heights.hpp"
#include "core/points.hpp"
#include "scene/scene.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <memory>
#include <optional>

namespace relievo {

class Cut;

/// Where a DEM stands in the scene: all that the height and size sliders change.
struct Placement {
    glm::dvec2 extent{1.0};           ///< Scene units, west to east and north to south.
    double datum = 0;                 ///< The height at y = 0.
    double scale = 1;                 ///< Scene units per unit of height.
    double span = 1;                  ///< The heights that the height range covers.
    std::optional<double> true_scale; ///< Scene units per metre of ground.
    HeightRange range{0, 1};
    Bounds occupied{glm::dvec2(0), glm::dvec2(1)}; ///< In uv. It holds every valid cell that is not cut away.
    std::shared_ptr<const Cut> cut;                ///< Null if the terrain is whole. See with_cut().
    HeightRange cut_range;

    [[nodiscard]] double size() const { return std::max(extent.x, extent.y); }
    [[nodiscard]] double y_of(double height) const { return (height - datum) * scale; }

    [[nodiscard]] glm::dvec3 to_scene(UvPoint uv, double height) const {
        const glm::dvec2 ground = (uv - 0.5) * extent;
        return {ground.x, y_of(height), ground.y};
    }

    [[nodiscard]] UvPoint uv_at(const glm::dvec3& position) const {
        return UvPoint(horizontal(position) / extent + 0.5);
    }

    /// Scene units between neighbours, for a grid of `size` over the whole DEM.
    [[nodiscard]] glm::dvec2 cell_size(glm::ivec2 size) const { return extent / glm::dvec2(size - 1); }

    [[nodiscard]] Box bounds() const { return {to_scene({0, 0}, range.low), to_scene({1, 1}, range.high)}; }

    [[nodiscard]] Box occupied_bounds() const {
        const HeightRange& kept = cut ? cut_range : range;
        return {to_scene(UvPoint(occupied.low), kept.low), to_scene(UvPoint(occupied.high), kept.high)};
    }
    /// The piece that is cut out, or else all of the DEM.
    [[nodiscard]] Box piece_bounds() const { return cut ? occupied_bounds() : bounds(); }
    [[nodiscard]] double piece_size() const {
        const glm::dvec2 sides = extent * (cut ? occupied.size() : glm::dvec2(1));
        return std::max(sides.x, sides.y);
    }

    /// For slopes and the like: true scale, or else the scale that is drawn.
    [[nodiscard]] double measuring_scale() const { return true_scale.value_or(scale); }

    /// A multiple of true scale, or else of the scale that gives the default height range.
    [[nodiscard]] double exaggeration() const { return scale / natural_scale(); }
    [[nodiscard]] double natural_scale() const { return true_scale.value_or(kDefaultHeight / span); }

    [[nodiscard]] double height_range() const { return scale * span; }

    bool operator==(const Placement&) const = default;
};

} // namespace relievo
