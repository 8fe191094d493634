#include "layers/materials.hpp"

#include "core/noise.hpp"
#include "core/translation.hpp"
#include "layers/colour_scale.hpp"
#include "terrain/terrain.hpp"

namespace relievo {
namespace {

/// Colours are sRGB, from 0 to 255. Heights are fractions of the DEM's usual range.
struct Palette {
    const char* soil; ///< What the gentlest ground is called.
    glm::vec3 lush;   ///< That ground in hollows,
    glm::vec3 dry;    ///< and on rises.
    glm::vec3 scree;
    glm::vec3 rock;
    float rock_slope;
    float bare_height; ///< Nothing grows above it.
    double snow_height;
    double min_snow_metres; ///< Lower hills get no snow unless it is asked for.
};

constexpr glm::vec3 kSnow(243, 246, 250);
constexpr glm::vec3 kSeaColour(52, 98, 134);

/// In the order of Biome.
constexpr std::array kPalettes{
    Palette{N_("Grass"),
            {62, 88, 50},
            {128, 138, 76},
            {152, 142, 124},
            {108, 104, 102},
            0.82F,
            0.68F,
            0.72,
            2200},
    Palette{N_("Sand"), {196, 164, 112}, {222, 190, 138}, {178, 130, 90}, {158, 92, 62}, 0.6F, 0.8F, 3, 5000},
    Palette{N_("Moss"), {62, 92, 46}, {112, 128, 58}, {84, 72, 66}, {62, 58, 60}, 0.7F, 0.35F, 0.92, 2800},
    Palette{N_("Tundra"),
            {104, 106, 78},
            {146, 134, 100},
            {128, 126, 124},
            {84, 86, 94},
            0.85F,
            0.2F,
            0.15,
            -1e9},
};

const Palette& palette_of(Biome biome) {
    return kPalettes.at(static_cast<std::size_t>(biome));
}

/// What decides the materials at a texel.
struct Texel {
    float height;     ///< As a fraction of the usual range.
    float above_snow; ///< The same, from the snow line.
    float slope;
    float concavity;
    glm::vec4 noise; ///< From broad to fine.
};

/// How much the scree, the rock and the snow each hide of what is under them.
glm::vec3 covers_at(const Texel& site, const Palette& palette) {
    const glm::vec4& noise = site.noise;
    const float ragged = glm::dot(noise, glm::vec4(0.35F, 0.4F, 0.4F, 0.4F));
    const float bare = glm::smoothstep(-0.25F, 0.15F, site.height - palette.bare_height + (0.1F * ragged));
    const float slope = site.slope / palette.rock_slope * (1 + (0.22F * ragged));

    // Water gathers in hollows, and so do fallen stones and snow. Ridges are worn bare.

    const float scree =
        glm::smoothstep(0.75F, 0.85F, slope + (bare * (0.55F + (0.3F * ragged))) + (0.3F * site.concavity));
    const float rock = glm::smoothstep(0.93F, 1.03F, slope + (0.3F * bare) - (0.9F * site.concavity));
    const float snow = glm::smoothstep(-0.012F, 0.012F,
                                       site.above_snow + (0.05F * ragged) + (0.3F * site.concavity) -
                                           (0.08F * (slope - 0.6F))) *
                       (1 - glm::smoothstep(1.25F, 1.5F, slope - site.concavity));

    return {scree, rock, snow};
}

Rgba weights_at(const Texel& site, const Palette& palette) {
    const glm::vec3 open = 1.0F - covers_at(site, palette);
    // Rounded as running totals, so that they add up exactly.
    const glm::ivec3 totals(
        glm::round(255.0F * glm::vec3(open.x * open.y * open.z, open.y * open.z, open.z)));
    return {totals.x, totals.y - totals.x, totals.z - totals.y, 255 - totals.z};
}

glm::vec3 colour_at(const Texel& site, const Palette& palette) {
    const glm::vec4& noise = site.noise;
    const glm::vec3 covers = covers_at(site, palette);
    const float dryness =
        0.42F + (0.3F * noise.x) + (0.18F * noise.y) + (0.35F * site.height) - (2.2F * site.concavity);
    const float grain = (0.5F * noise.z) + (0.5F * noise.w);
    glm::vec3 colour =
        glm::mix(palette.lush, palette.dry, glm::smoothstep(0.0F, 1.0F, dryness)) * (1 + (0.1F * grain));
    colour = glm::mix(colour, palette.scree * (1 + (0.06F * noise.y) + (0.08F * grain)), covers.x);
    colour = glm::mix(colour, palette.rock * (1 + (0.14F * noise.y) + (0.2F * grain)), covers.y);
    return glm::mix(colour, kSnow, covers.z);
}

} // namespace

Materials Materials::of(const LayerStyle& style, const Dem& dem) {
    const Palette& palette = palette_of(style.biome);
    const double lowest = has_sea(dem) ? 0 : dem.summary.usual.low;
    const double span = std::max(dem.summary.usual.high - lowest, 1e-6);
    const double snow = lowest + (palette.snow_height * span);
    // Between true slopes, by which gentle hills would be all grass, and those that read well, by which they
    // would have cliffs.
    const Placement legible = place(dem, {.size = 1, .vertical = {VerticalScale::Form::Auto}});
    return {.biome = style.biome,
            .lowest = lowest,
            .span = span,
            .snow_line = style.snow_line.value_or(
                dem.kind == HeightKind::Measured ? std::max(snow, palette.min_snow_metres) : snow),
            .sea = has_sea(dem),
            .vertical_scale = std::sqrt(legible.scale * legible.measuring_scale())};
}

Image Materials::paint(const TexelGrid& texels, TexelHeights& ground, bool weights) const {
    constexpr glm::dvec4 kCellsAWave(48, 11, 2.6, 0.7);
    const Grid<float>& heights = ground.heights();
    const Grid<glm::vec2>& gradients = ground.gradients();
    const Grid<float> concavity = ground.concavity();
    // Ground is steeper the more finely it is sampled. This keeps about as much of it rock at every level of
    // detail.
    const auto steepness = static_cast<float>(vertical_scale * std::pow(256 * ground.sample_size(), 0.1));

    const glm::dvec2 texel = texels.spacing * ground.extent();
    const glm::dvec4 waves = kCellsAWave * std::min(ground.cell_size(), 1.0 / 400);
    const glm::vec4 strengths =
        glm::smoothstep(glm::dvec4(1), glm::dvec4(2.5), waves / std::max(texel.x, texel.y));
    const Palette& palette = palette_of(biome);
    auto image = Image::unfilled(heights.size());
    for (int y = 0; y < image.rows(); ++y) {
        for (int x = 0; x < image.columns(); ++x) {
            const double height = heights(x, y);
            Texel site{static_cast<float>((height - lowest) / span),
                       static_cast<float>((height - snow_line) / span),
                       glm::length(gradients(x, y) * steepness),
                       std::clamp(concavity(x, y) * steepness, -0.4F, 0.4F), glm::vec4(0)};
            // Turned, so that the noise's lattice does not line up with the cells.
            const glm::dvec2 map =
                glm::dmat2(0.8, 0.6, -0.6, 0.8) *
                (glm::dvec2(texels.centre_of(texels.rect.begin + glm::ivec2(x, y))) * ground.extent());
            const glm::dvec3 point(map, std::clamp(1.5 * (height - lowest) * vertical_scale, -50.0, 50.0));
            for (int i = 0; i < 4 && strengths[i] > 0; ++i) {
                site.noise[i] = strengths[i] * solid_noise(point / waves[i]);
            }
            image(x, y) = weights
                              ? weights_at(site, palette)
                              : Rgba(glm::clamp(sea && height <= 0 ? kSeaColour : colour_at(site, palette),
                                                0.0F, 255.0F),
                                     255);
        }
    }
    return image;
}

std::array<std::pair<const char*, Rgba>, 4> Materials::key() const {
    const Palette& palette = palette_of(biome);
    return {{{tr("Snow"), Rgba(kSnow, 255)},
             {tr("Rock"), Rgba(palette.rock, 255)},
             {tr("Scree"), Rgba(palette.scree, 255)},
             {tr(palette.soil), Rgba((palette.lush + palette.dry) / 2.0F, 255)}}};
}

} // namespace relievo
