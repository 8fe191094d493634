#include "layers/bounce_light.hpp"

#include "core/tasks/parallel.hpp"
#include "layers/composite.hpp"
#include "layers/texel_heights.hpp"
#include "terrain/cut.hpp"
#include "terrain/light/horizon.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr double kBounceSide = 384;

/// The ground at the texels of a BounceLight, in scene units.
struct CoarseGround {
    Grid<float> heights; ///< Void where it is cut away.
    float spacing;

    /// Calls `visit(texel, slope, before)` for each texel that rises over the horizon so far, walking away
    /// from `from`.
    void walk(glm::ivec2 from, glm::vec2 way, float lowest_slope, const auto& visit) const {
        float horizon = lowest_slope;
        for (int step = 1;; step += 1 + (step / 5)) {
            const glm::ivec2 at(glm::floor(glm::vec2(from) + way * static_cast<float>(step) + 0.5F));
            if (at.x < 0 || at.y < 0 || at.x >= heights.columns() || at.y >= heights.rows()) {
                return;
            }
            const float slope = (heights[at] - heights[from]) / (glm::length(glm::vec2(at - from)) * spacing);
            if (slope > horizon) {
                visit(at, slope, std::exchange(horizon, slope));
            }
        }
    }

    [[nodiscard]] glm::vec3 normal_at(glm::ivec2 at) const {
        const auto slope = [&](glm::ivec2 step) {
            const auto height = [&](glm::ivec2 cell) {
                return heights[glm::clamp(cell, glm::ivec2(0), heights.size() - 1)];
            };
            return slope_at(height(at - step), heights[at], height(at + step), spacing, spacing);
        };
        return glm::normalize(glm::vec3(-slope({1, 0}), 1, -slope({0, 1})));
    }
};

/// The share of a surface's light that comes from the directions between its tangent and a `slope`, were all
/// azimuths alike.
float share_below(float slope, float tangent) {
    const float sine = (slope - tangent) / std::sqrt((1 + (slope * slope)) * (1 + (tangent * tangent)));
    return sine * sine;
}

Grid<glm::vec3> each_texel(glm::ivec2 size, const Progress& progress,
                           const std::function<glm::vec3(glm::ivec2)>& value) {
    auto grid = Grid<glm::vec3>::unfilled(size);
    parallel_for(size.y, [&](int y) {
        progress.throw_if_cancelled();
        for (int x = 0; x < size.x; ++x) {
            grid(x, y) = value({x, y});
        }
    });
    return grid;
}

} // namespace

BounceLight gather_bounce(const LayerStack& stack, const Placement& placement, const Illumination& light,
                          bool shadows, const Progress& progress) {
    const Bounds uv_bounds = placement.cut ? placement.occupied : Bounds{glm::dvec2(0), glm::dvec2(1)};
    const double spacing = placement.piece_size() / kBounceSide;
    const TexelGrid texels =
        TexelGrid::over(uv_bounds, glm::max(glm::ivec2(uv_bounds.size() * placement.extent / spacing), 1));
    const Composite paint = composite(stack, texels, progress.stop_token());
    throw_if_any(paint.failures);
    CoarseGround ground{TexelHeights(stack, texels, progress.stop_token()).heights(),
                        static_cast<float>(spacing)};
    for (const CellRect& texel : blocks_of(texels.rect, {1, 1})) {
        float& height = ground.heights[texel.begin];
        height = placement.cut && !placement.cut->contains(texels.centre_of(texel.begin))
                     ? kVoid
                     : static_cast<float>(placement.y_of(height));
    }

    const glm::vec2 sunward(light.sun_direction.x, light.sun_direction.z);
    const float level = std::max(glm::length(sunward), 1e-6F);
    const auto albedo_at = [&](glm::ivec2 at) {
        return glm::pow(glm::vec3(paint.colours[at]) / 255.0F, glm::vec3(2.2F));
    };
    const Grid<glm::vec3> direct = each_texel(texels.rect.size(), progress, [&](glm::ivec2 at) {
        const glm::vec3 normal = ground.normal_at(at);
        float sun = std::max(glm::dot(normal, light.sun_direction), 0.0F);
        if (shadows && level > 1e-3F) {
            ground.walk(at, sunward / level, light.sun_direction.y / level,
                        [&](glm::ivec2, float, float) { sun = 0; });
        }
        return albedo_at(at) * (light.sun_light * sun + light.sky_light * (0.5F + (0.5F * normal.y)));
    });

    std::array<glm::vec2, kSkyDirections> ways{};
    for (int i = 0; i < kSkyDirections; ++i) {
        ways.at(i) = sky_direction(i);
    }
    const Grid<glm::vec3> seen = each_texel(direct.size(), progress, [&](glm::ivec2 at) {
        // Where it sees no ground, it sees the floor: this is level ground of its own colour.
        const glm::vec3 floor = albedo_at(at) * (light.sun_light * light.sun_direction.y + light.sky_light);
        const glm::vec3 normal = ground.normal_at(at);
        glm::vec4 sum = glm::vec4(floor, 1) * 0.02F;
        for (const glm::vec2 way : ways) {
            const float tangent = -glm::dot(glm::vec2(normal.x, normal.z), way) / normal.y;
            float horizon = tangent;
            ground.walk(at, way, tangent, [&](glm::ivec2 other, float slope, float before) {
                sum += glm::vec4(direct[other], 1) *
                       (share_below(slope, tangent) - share_below(before, tangent));
                horizon = slope;
            });
            sum += glm::vec4(floor, 1) *
                   (horizon < 0 ? share_below(0, tangent) - share_below(horizon, tangent) : 0);
        }
        const float enclosed = std::min(sum.a / kSkyDirections, 0.8F);
        return glm::vec3(sum) / sum.a / (1.0F - 0.8F * albedo_at(at) * enclosed);
    });
    return {seen, uv_bounds};
}

} // namespace relievo
