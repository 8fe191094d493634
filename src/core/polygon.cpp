#include "core/polygon.hpp"

#include "core/heights.hpp"

#include <glm/matrix.hpp>

namespace relievo {

Bounds bounds_of(const Polygon& polygon) {
    Bounds bounds;
    for (const CellPoints& ring : polygon) {
        std::ranges::for_each(ring, [&](glm::dvec2 point) { bounds.include(point); });
    }
    return bounds;
}

void for_each_span(const Polygon& polygon, const SampleGrid& samples,
                   const std::function<void(int, int, int)>& visit) {
    const auto first_from = [&](double position, int axis) {
        return static_cast<int>(std::clamp<double>(std::ceil(position), 0, samples.size[axis]));
    };
    std::vector<std::pair<int, int>> crossings; // Each is a row, and the first sample after an edge.
    for (const CellPoints& ring : polygon) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            glm::dvec2 upper = (ring[i] - samples.first) / samples.spacing;
            glm::dvec2 lower = (ring[(i + 1) % ring.size()] - samples.first) / samples.spacing;
            if (upper.y > lower.y) {
                std::swap(upper, lower);
            }
            for (int y = first_from(upper.y, 1); y < first_from(lower.y, 1); ++y) {
                crossings.emplace_back(
                    y, first_from(std::lerp(upper.x, lower.x, (y - upper.y) / (lower.y - upper.y)), 0));
            }
        }
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        if (crossings[i].second < crossings[i + 1].second) {
            visit(crossings[i].first, crossings[i].second, crossings[i + 1].second);
        }
    }
}

Grid<std::uint8_t> rasterize(const Polygon& polygon, const SampleGrid& samples) {
    Grid<std::uint8_t> marks(samples.size, 0);
    for_each_span(polygon, samples, [&](int row, int begin, int end) {
        std::ranges::fill(marks.row(row).subspan(begin, end - begin), 255);
    });
    return marks;
}

void clear_outside(const Polygon& polygon, const SampleGrid& samples, Grid<float>& values) {
    if (!polygon.empty()) {
        std::ranges::transform(values.cells(), rasterize(polygon, samples).cells(), values.cells().begin(),
                               [](float value, std::uint8_t inside) { return inside != 0 ? value : kVoid; });
    }
}

bool contains(const Polygon& polygon, CellPoint point) {
    bool inside = false;
    for_each_span(polygon, {.first = point}, [&](int, int, int) { inside = true; });
    return inside;
}

bool crosses_itself(const CellPoints& ring) {
    const auto straddles = [&](std::size_t edge, std::size_t other) {
        const auto side = [&](glm::dvec2 point) {
            return glm::determinant(
                glm::dmat2(ring[(other + 1) % ring.size()] - ring[other], point - ring[other]));
        };
        return side(ring[edge]) * side(ring[(edge + 1) % ring.size()]) < 0;
    };
    for (std::size_t i = 2; i < ring.size(); ++i) {
        for (std::size_t j = i + 1 == ring.size() ? 1 : 0; j + 1 < i; ++j) {
            if (straddles(i, j) && straddles(j, i)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace relievo
