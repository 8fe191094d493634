#include "terrain/light/floor_shadow.hpp"

#include "terrain/cut.hpp"

#include <glm/geometric.hpp>

#include <vector>

namespace relievo {
namespace {

/// A box filter down each column. Beyond the edges is 0.
Grid<float> column_means(const Grid<float>& grid, int radius) {
    const float weight = 1.0F / static_cast<float>((2 * radius) + 1);
    auto means = Grid<float>::unfilled(grid.size());
    std::vector<float> sums(grid.columns(), 0);
    const auto add = [&](int y, float factor) {
        if (y >= 0 && y < grid.rows()) {
            std::ranges::transform(sums, grid.row(y), sums.begin(),
                                   [=](float sum, float value) { return sum + (factor * value); });
        }
    };
    for (int y = -radius; y < grid.rows(); ++y) {
        add(y + radius, weight);
        add(y - radius - 1, -weight);
        if (y >= 0) {
            std::ranges::copy(sums, means.row(y).begin());
        }
    }
    return means;
}

/// Twice that, along both axes.
Grid<float> softened(const Grid<float>& grid, int radius) {
    const auto one_way = [=](const Grid<float>& from) {
        return transposed(column_means(column_means(from, radius), radius));
    };
    return one_way(one_way(grid));
}

/// Raises each cell to the top of the shadow that reaches it. The sun lies `step` away and `rise` higher.
void spread_shadow(Grid<float>& tops, glm::dvec2 step, float rise) {
    const int side = tops.columns();
    const int major = std::abs(step.x) >= std::abs(step.y) ? 0 : 1;
    const int minor = 1 - major;
    const int back = step[major] > 0 ? 1 : -1;
    for (int i = 1; i < side; ++i) {
        for (int j = 1; j + 1 < side; ++j) {
            glm::ivec2 at;
            at[major] = back > 0 ? side - 1 - i : i;
            at[minor] = j;
            glm::ivec2 straight = at;
            straight[major] += back;
            glm::ivec2 aslant = straight;
            aslant[minor] += step[minor] > 0 ? 1 : -1;
            tops[at] = std::max(
                tops[at],
                std::lerp(tops[straight], tops[aslant], static_cast<float>(std::abs(step[minor]))) - rise);
        }
    }
}

} // namespace

FloorShadow cast_floor_shadow(const Grid<float>& coarse, const Placement& placement, double floor,
                              const glm::dvec3& sun, int side) {
    const double size = placement.piece_size();
    const Box piece = placement.piece_bounds();
    const double level = glm::length(horizontal(sun));
    const glm::dvec2 away = level > 1e-6 ? -horizontal(sun) / level : glm::dvec2(0);
    const double length = std::min((piece.high.y - floor) * level / std::max(sun.y, 1e-3), 0.7 * size);
    Bounds place{horizontal(piece.low), horizontal(piece.high)};
    place.include(Bounds{place.low + away * length, place.high + away * length});
    place = place.grown(glm::dvec2(0.13 * size));
    const glm::dvec2 texel = place.size() / static_cast<double>(side);

    // Above the floor. Where there is no ground, a little under it, so that a shadow's side is not smeared
    // out.
    Grid<float> tops({side, side});
    Grid<float> footprint({side, side});
    const auto hollow = static_cast<float>(-0.02 * size);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::dvec2 uv = (place.low + (glm::dvec2(x, y) + 0.5) * texel) / placement.extent + 0.5;
            const float height =
                glm::clamp(uv, 0.0, 1.0) == uv && (!placement.cut || placement.cut->contains(UvPoint(uv)))
                    ? coarse[glm::ivec2(uv * glm::dvec2(coarse.size() - 1) + 0.5)]
                    : kVoid;
            tops(x, y) = is_void(height) ? hollow : static_cast<float>(placement.y_of(height) - floor);
            footprint(x, y) = is_void(height) ? 0 : 1;
        }
    }
    if (level > 1e-6) {
        const glm::dvec2 step =
            -away / texel / std::max(std::abs(away.x / texel.x), std::abs(away.y / texel.y));
        spread_shadow(tops, step, static_cast<float>(glm::length(step * texel) * sun.y / level));
    }
    for (float& top : tops.cells()) {
        top = glm::smoothstep(0.0F, static_cast<float>(0.002 * size), top);
    }

    const auto radius = [&](double uv) {
        // With none, the texels would show as steps round a cut.
        return std::max(1, static_cast<int>(std::lround(uv * size / std::max(texel.x, texel.y))));
    };
    const Grid<float> crisp = softened(tops, radius(0.0035));
    const Grid<float> soft = softened(tops, radius(0.014));
    const Grid<float> contact = softened(footprint, radius(0.012));
    const Grid<float> ambient = softened(footprint, radius(0.06));
    FloorShadow shadow{Grid<std::uint8_t>({side, side}), place};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float inside =
                glm::smoothstep(0.0F, 0.08F * static_cast<float>(side),
                                static_cast<float>(std::min({x, y, side - 1 - x, side - 1 - y})));
            // The penumbra widens with the distance from the model.
            const float cast = std::lerp(soft(x, y), crisp(x, y), std::min(2 * ambient(x, y), 1.0F));
            const float light =
                (1 - (0.42F * cast * inside)) * (1 - (0.45F * contact(x, y))) * (1 - (0.3F * ambient(x, y)));
            shadow.darkness(x, y) = static_cast<std::uint8_t>(255 * std::clamp(1 - light, 0.0F, 1.0F));
        }
    }
    return shadow;
}

} // namespace relievo
