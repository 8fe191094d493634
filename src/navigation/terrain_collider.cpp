#include "navigation/terrain_collider.hpp"

#include <glm/geometric.hpp>

namespace relievo {

double TerrainCollider::floor_under(const glm::dvec3& position) const {
    const glm::dvec2 uv = placement.uv_at(position);
    const double outside = glm::length((uv - glm::clamp(uv, 0.0, 1.0)) * placement.extent);
    const double surface = placement.y_of(std::fmax(real->height_at(uv), drawn->height_at(uv)));
    return std::fmax(surface - outside, placement.y_of(placement.range.low));
}

double TerrainCollider::clearance() const {
    constexpr double kHandMetres = 0.2;
    const glm::dvec2 cell = placement.cell_size(real->size());
    const double by_cell = 0.05 * std::min({cell.x, cell.y, placement.extent.x / 100});
    return placement.true_scale ? std::min(by_cell, kHandMetres * *placement.true_scale) : by_cell;
}

} // namespace relievo
