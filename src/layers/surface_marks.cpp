#include "layers/surface_marks.hpp"

#include "core/round_step.hpp"
#include "terrain/unit_formatter.hpp"

#include <glm/gtc/color_space.hpp>

namespace relievo {

namespace {

namespace glsl {
using glm::abs, glm::clamp, glm::dot, glm::exp, glm::fract, glm::max, glm::min, glm::mix, glm::smoothstep,
    glm::sqrt, glm::vec3;
#include "shaders/surface_marks.glsl"
} // namespace glsl

/// Up to a sample beyond the wet ones, as in masks.glsl, so that the heights draw the shore.
bool may_be_wet(const CellMask& wet, glm::dvec2 uv) {
    const glm::dvec2 sample = uv * glm::dvec2(wet.cells - 1) / std::ldexp(1.0, wet.level);
    return interpolated<double>(wet.marks, sample - glm::dvec2(wet.rect.begin)) > 0;
}

} // namespace

std::optional<double> contour_interval(const Dem& dem, const Look& look) {
    if (!look.contours) {
        return std::nullopt;
    }
    const double span = dem.summary.usual.span();
    const double unit = height_unit(dem, look.units).size;
    return look.contour_interval.value_or(unit * (span > 0 ? round_step(span / unit / 14) : 1));
}

void paint_marks(Image& colours, const TexelGrid& texels, const Grid<float>& heights, const Dem& dem,
                 const Look& look, const CellMask* wet) {
    const HeightRange range = dem.pyramid->stats().range;
    const double span = range.span() > 0 ? range.span() : 1;
    const std::optional<double> interval = contour_interval(dem, look);
    const double level = look.water_level.value_or(-std::numeric_limits<double>::infinity());
    const double deepest = std::max(level - range.low, kMinWaterDepth * span);

    for (int y = 0; y < colours.rows(); ++y) {
        for (int x = 0; x < colours.columns(); ++x) {
            const double height = heights(x, y) - (kLevelTolerance * span);
            // Forward differences, as the GPU takes them: level ground beside a slope stays level.
            const glm::vec2 rise = glm::vec2(heights(x + 1, y), heights(x, y + 1)) - heights(x, y);
            glm::vec3 colour = glm::vec3(colours(x, y)) / 255.0F;
            if (interval) {
                const float ink =
                    glsl::contour_ink(static_cast<float>(std::fmod(height / *interval, kIndexContourEvery)),
                                      clamp_to_float(glm::length(rise) / *interval), 1, kIndexContourEvery);
                colour = glsl::inked(colour, ink, static_cast<float>(look.lighting));
            }
            const float cover =
                glsl::water_coverage(clamp_to_float(level - height), std::abs(rise.x) + std::abs(rise.y));
            if (cover > 0 && (wet == nullptr ||
                              may_be_wet(*wet, texels.centre_of(texels.rect.begin + glm::ivec2(x, y))))) {
                const glm::vec3 bed = glm::convertSRGBToLinear(colour);
                const auto depth = static_cast<float>(std::max(level - height, 0.0) / deepest);
                colour = glm::convertLinearToSRGB(
                    glm::mix(bed, glsl::water_over(bed, glm::vec3(1), depth), cover));
            }
            colours(x, y) = to_bytes(colour);
        }
    }
}

Rgba water_colour() {
    return to_bytes(glm::convertLinearToSRGB(glsl::water_body(0.3F)));
}

Rgba highlight_colour(int count, int observers) {
    const float overlap =
        static_cast<float>(std::max(count - 1, 0)) / static_cast<float>(std::max(observers - 1, 1));
    return to_bytes(glsl::highlighted(glm::vec3(0.62F), count > 0 ? 1 : 0, overlap));
}

} // namespace relievo
