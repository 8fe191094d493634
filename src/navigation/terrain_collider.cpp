#include "navigation/terrain_collider.hpp"

#include <glm/geometric.hpp>

namespace relievo {

namespace {

double floor_by(double (HeightSampler::*height_at)(UvPoint) const, const TerrainCollider& collider,
                const glm::dvec3& position) {
    const Placement& placement = collider.placement;
    const UvPoint uv = placement.uv_at(position);
    const double outside = glm::length((uv - glm::clamp(uv, 0.0, 1.0)) * placement.extent);
    const double surface = placement.y_of(
        std::fmax(std::invoke(height_at, collider.real, uv), std::invoke(height_at, collider.drawn, uv)));
    return std::fmax(surface - outside, placement.y_of(placement.range.low));
}

} // namespace

double TerrainCollider::floor_under(const glm::dvec3& position) const {
    return floor_by(&HeightSampler::height_at, *this, position);
}

double TerrainCollider::min_floor_under(const glm::dvec3& position) const {
    return floor_by(&HeightSampler::min_height_at, *this, position);
}

TerrainCollider TerrainCollider::exact() const {
    const auto cells = std::make_shared<HeightSampler>(real->pyramid());
    return {placement, cells, drawn == real ? cells : std::make_shared<HeightSampler>(drawn->pyramid())};
}

double TerrainCollider::clearance() const {
    constexpr double kHandMetres = 0.2;
    const glm::dvec2 cell = placement.cell_size(real->size());
    const double by_cell = 0.05 * std::min({cell.x, cell.y, placement.extent.x / 100});
    return placement.true_scale ? std::min(by_cell, kHandMetres * *placement.true_scale) : by_cell;
}

} // namespace relievo
