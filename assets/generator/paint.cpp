#include "paint.hpp"

#include "drainage.hpp"
#include "noise.hpp"

#include <algorithm>
#include <cmath>

namespace sample {
namespace {

using glm::mix;
using glm::smoothstep;

constexpr glm::vec3 kMeadow(120, 146, 84);
constexpr glm::vec3 kHay(160, 168, 102);
constexpr glm::vec3 kAlpineTurf(150, 146, 102);
constexpr glm::vec3 kBroadleaf(82, 116, 66);
constexpr glm::vec3 kConifer(56, 90, 66);
constexpr glm::vec3 kWarmRock(184, 174, 158);
constexpr glm::vec3 kDarkRock(130, 128, 128);
constexpr glm::vec3 kScree(190, 184, 170);
constexpr glm::vec3 kSnow(244, 247, 252);
constexpr glm::vec3 kGravel(192, 186, 160);
constexpr glm::vec3 kRiver(84, 142, 162);
constexpr glm::vec3 kShallows(98, 160, 164);
constexpr glm::vec3 kDeepWater(46, 104, 134);

/// What decides the ground cover at one point.
struct Site {
    glm::vec2 point;
    float height;
    float slope;     ///< rise over run
    float northness; ///< the slope's component facing away from the midday sun
    float gully;     ///< about -1 on a rib, 1 in a gully
    float valley;    ///< about -1 on a ridge, 1 in a valley
    float stream;    ///< 0 on a divide, over 0.5 in a river
    float patches;   ///< noise at the scale of a wood
    float grain;     ///< noise at the scale of a tree or a boulder
};

/// A soft threshold: 0 below `edge - softness`, 1 above `edge + softness`.
float above(float value, float edge, float softness) {
    return smoothstep(edge - softness, edge + softness, value);
}

Field measure_slopes(const Field& height) {
    const auto slope_at = [&](glm::vec2 point) { return glm::length(height.gradient(point)); };
    return Field(height.size(), height.width(), slope_at).blurred(1);
}

Field depth_below_surroundings(const Field& height, int blur_passes) {
    Field depth = height.blurred(blur_passes);
    for (int node = 0; node < depth.count(); ++node) {
        depth[node] -= height[node];
    }
    return depth;
}

Field trace_streams(const Field& height) {
    Field streams = route_water(height.blurred(2), 0).area;
    for (int node = 0; node < streams.count(); ++node) {
        streams[node] = std::pow(streams[node], 0.4F) / 5;
    }
    return streams.blurred(1);
}

glm::vec3 vegetation(const Site& site) {
    glm::vec3 grass =
        mix(kMeadow, kHay,
            above(fractal_noise(site.point / 4.0F, 20, 6, 0.65F) - (0.15F * site.valley), 0.1F, 0.5F));
    grass = mix(grass, kAlpineTurf, above(site.height - site.valley, 4.5F, 2)) * (1 + (0.1F * site.grain));

    const float below_tree_line = 1 - above(site.height + (3 * site.patches), 3.8F, 1.6F);
    const float wooded = std::min(site.slope, 0.55F) + (0.1F * site.northness) + (0.6F * site.patches) +
                         (0.25F * site.grain) + (0.4F * site.stream);
    const glm::vec3 trees = mix(kBroadleaf, kConifer, above(site.height + (3 * site.grain), 1.5F, 2.5F));
    return mix(grass, trees * (1 + (0.45F * site.grain)), above(wooded + below_tree_line, 1.35F, 0.07F));
}

glm::vec3 add_rock_and_snow(glm::vec3 colour, const Site& site) {
    const float scree = site.height + (1.2F * site.gully) + (3 * site.patches) + (2 * site.grain);
    colour = mix(colour, kScree * (1 + (0.12F * site.grain)), above(scree, 6.0F, 1.2F));

    // Beds that dip gently to the east.
    const float bed = site.height + (0.25F * site.point.x) + site.patches;
    const float strata = fractal_noise({bed, site.point.y / 9}, 21, 4, 0.7F);
    const glm::vec3 rock = mix(kDarkRock, kWarmRock, above(strata, 0, 0.6F)) * (1 + (0.18F * site.grain));
    const float exposure = site.slope + (0.075F * site.height) - (0.15F * site.gully) +
                           (0.3F * site.patches) + (0.25F * site.grain);
    const glm::vec3 rubble = mix(rock, kScree, 0.8F * above(site.gully, 0.35F, 0.3F));
    colour = mix(colour, rubble, above(exposure, 1.38F, 0.14F));

    // Snow lingers in gullies and on shaded faces, and slides off cliffs.
    const float cold = site.height + (1.3F * site.gully) + (2.2F * site.stream) + (0.6F * site.valley) +
                       (0.4F * site.northness) + (2 * site.patches) + site.grain;
    const float cliff =
        site.slope - (0.38F * site.gully) + (0.35F * site.grain) + (0.3F * strata) - (0.09F * site.height);
    return mix(colour, kSnow, above(cold, 6.9F, 0.5F) * (1 - above(cliff, 0.88F, 0.1F)));
}

glm::vec3 add_water(glm::vec3 colour, const Site& site) {
    colour = mix(colour, kGravel, 0.4F * above(site.stream + (0.15F * site.grain), 0.48F, 0.14F));
    colour = mix(colour, kGravel, 0.7F * (1 - smoothstep(0.0F, 0.04F, site.height)));
    colour = mix(colour, kRiver, above(site.stream, 0.58F, 0.12F));
    const glm::vec3 lake = mix(kDeepWater, kShallows, std::exp(4 * std::min(site.height, 0.0F)));
    return mix(lake, colour, above(site.height, 0, 0.008F));
}

} // namespace

Painter::Painter(const Field& height)
    : height_(height), slopes_(measure_slopes(height)), gullies_(depth_below_surroundings(height, 8)),
      valleys_(depth_below_surroundings(height, 120)), streams_(trace_streams(height)) {}

glm::vec3 Painter::colour_at(glm::vec2 point) const {
    const glm::vec2 meander = 0.6F * std::exp(-slopes_(point) * 3) * warp_noise(point * 1.1F, 24, 1);
    const Site site{.point = point,
                    .height = height_(point),
                    .slope = slopes_(point),
                    .northness = height_.gradient(point).y,
                    .gully = std::tanh(gullies_(point) / 0.05F),
                    .valley = std::tanh(valleys_(point) / 0.3F),
                    .stream = streams_(point + meander),
                    .patches = fractal_noise(point / 5.0F, 22, 5, 0.65F),
                    .grain = fractal_noise(point * 4.0F, 23, 3, 0.9F)};
    const float sky_light = 1 - (0.07F * std::max(site.valley, 0.0F));
    return add_water(add_rock_and_snow(vegetation(site), site) * sky_light, site);
}

} // namespace sample
