#include "navigation/terrain_collider.hpp"

#include "terrain/cut.hpp"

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
    return std::fmax(collider.keeps(uv) ? surface - outside : kVoid, placement.y_of(placement.range.low));
}

} // namespace

bool TerrainCollider::keeps(UvPoint uv) const {
    return !placement.cut || placement.cut->contains(uv);
}

std::optional<glm::dvec3> TerrainCollider::hit(const Ray& ray) const {
    constexpr int kMaxCrossings = 32;
    const glm::dvec3 step = glm::normalize(ray.direction) * (1e-3 * placement.piece_size());
    auto point = drawn->hit(ray, placement);
    for (int crossed = 0; point && !keeps(placement.uv_at(*point)); ++crossed) {
        point =
            crossed < kMaxCrossings ? drawn->hit({*point + step, ray.direction}, placement) : std::nullopt;
    }
    return point;
}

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
