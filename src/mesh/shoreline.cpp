#include "mesh/shoreline.hpp"

#include <map>

#include <glm/glm.hpp>

namespace relievo {

Polygon shoreline(const Grid<float>& heights, float level,
                  const std::function<bool(glm::ivec2)>& may_be_wet) {
    // The edge cells are repeated once, inside a dry frame.
    constexpr int kFrame = 2;
    const auto cell_of = [&](glm::ivec2 framed) {
        return glm::clamp(framed - kFrame, glm::ivec2(0), heights.size() - 1);
    };
    Grid<std::uint8_t> wet(heights.size() + 2 * kFrame, 0);
    for (int y = 1; y + 1 < wet.rows(); ++y) {
        for (int x = 1; x + 1 < wet.columns(); ++x) {
            wet(x, y) = heights[cell_of({x, y})] <= level && may_be_wet(cell_of({x, y})) ? 1 : 0;
        }
    }

    using Crossing = std::array<int, 4>; // A wet point, and a dry one beside it.
    const auto between = [](glm::ivec2 water, glm::ivec2 land) {
        return Crossing{water.x, water.y, land.x, land.y};
    };
    std::map<Crossing, Crossing> next;
    const auto trace = [&](glm::ivec2 quad) {
        const auto corner = [=](int i) {
            return quad +
                   std::array{glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(1, 1), glm::ivec2(0, 1)}[i % 4];
        };
        for (int exit = 0; exit < 4; ++exit) {
            if (wet[corner(exit)] > wet[corner(exit + 1)]) {
                int entry = exit + 1;
                for (; wet[corner(entry + 1)] == 0; ++entry) {
                }
                next.emplace(between(corner(exit), corner(exit + 1)),
                             between(corner(entry + 1), corner(entry)));
            }
        }
    };
    for (int y = 0; y + 1 < wet.rows(); ++y) {
        for (int x = 0; x + 1 < wet.columns(); ++x) {
            trace({x, y});
        }
    }

    const auto position = [&](const Crossing& crossing) {
        const glm::ivec2 water(crossing[0], crossing[1]);
        const glm::ivec2 land(crossing[2], crossing[3]);
        const double low = heights[cell_of(water)];
        const double high = heights[cell_of(land)];
        const double part = high > level ? std::clamp((level - low) / (high - low), 0.01, 0.99) : 0.5;
        return CellPoint(glm::mix(glm::dvec2(water), glm::dvec2(land), part) - double{kFrame});
    };
    Polygon rings;
    while (!next.empty()) {
        CellPoints& ring = rings.emplace_back();
        for (auto step = next.extract(next.begin()); step; step = next.extract(step.mapped())) {
            ring.push_back(position(step.key()));
        }
    }
    return rings;
}

} // namespace relievo
