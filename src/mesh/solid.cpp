#include "mesh/solid.hpp"

#include "mesh/delaunay.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace relievo {

Solid close_solid(Tin surface, const QuadMask& footprint, const Placement& placement, double base) {
    const glm::dvec2 cell = placement.cell_size(surface.size);
    const double lowest = std::ranges::min(surface.heights);
    Bounds points;
    std::ranges::for_each(surface.points, [&](glm::dvec2 point) { points.include(point); });
    const auto at = [&](glm::ivec2 point, double z) {
        return glm::vec3((point.x - points.low.x) * cell.x, (points.high.y - point.y) * cell.y, z);
    };
    Solid solid{.corners = std::move(surface.corners)};
    solid.vertices.reserve(surface.points.size());
    for (std::size_t i = 0; i < surface.points.size(); ++i) {
        solid.vertices.push_back(
            at(surface.points[i], base + ((surface.heights[i] - lowest) * placement.scale)));
    }

    std::vector<glm::ivec2> rim;
    std::map<std::pair<int, int>, unsigned> feet;
    const auto foot = [&](glm::ivec2 point) {
        const auto [found, added] = feet.try_emplace({point.x, point.y}, solid.vertices.size());
        if (added) {
            solid.vertices.push_back(at(point, 0));
            rim.push_back(point);
        }
        return found->second;
    };
    for (std::size_t i = 0, count = solid.corners.size(); i < count; ++i) {
        const unsigned from = solid.corners[i];
        const unsigned to = solid.corners[i % 3 == 2 ? i - 2 : i + 1];
        if (footprint.borders(surface.points[from], surface.points[to])) {
            const unsigned under_from = foot(surface.points[from]);
            const unsigned under_to = foot(surface.points[to]);
            solid.corners.insert(solid.corners.end(), {to, from, under_from, to, under_from, under_to});
        }
    }

    const Delaunay bottom = triangulate_points(surface.size, rim);
    for (int i = 0; i < bottom.count(); ++i) {
        if (const auto corners = bottom.triangle(i); footprint.covers(corners)) {
            solid.corners.insert(solid.corners.end(), {foot(corners[0]), foot(corners[2]), foot(corners[1])});
        }
    }
    return solid;
}

} // namespace relievo
