#pragma once

#include "scene/named.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace relievo {

enum class SurfaceMode : std::uint8_t {
    Texture, ///< Over the tint, which is all that shows if there is none.
    Tint,
    Clay,
    // The sun does not light these, so that their colours can be read against the legend.
    Hillshade,
    Slope,
    Aspect,
    SkyView,
};

[[nodiscard]] constexpr bool is_lit(SurfaceMode mode) {
    return mode <= SurfaceMode::Clay;
}

enum class Ramp : std::uint8_t { Auto, Terrain, LandAndSea, Atlas, Desert, Viridis, Cividis, Magma, Grey };

enum class Units : std::uint8_t { Metres, Feet };

inline constexpr auto kSurfaceModes = std::to_array<Named<SurfaceMode>>({
    {SurfaceMode::Texture, "texture", "Texture"},
    {SurfaceMode::Tint, "tint", "Elevation tint"},
    {SurfaceMode::Clay, "clay", "Clay"},
    {SurfaceMode::Hillshade, "hillshade", "Hillshade"},
    {SurfaceMode::Slope, "slope", "Slope"},
    {SurfaceMode::Aspect, "aspect", "Aspect"},
    {SurfaceMode::SkyView, "sky-view", "Sky view"},
});

inline constexpr auto kRamps = std::to_array<Named<Ramp>>({
    {Ramp::Auto, "auto", "Automatic"},
    {Ramp::Terrain, "terrain", "Terrain"},
    {Ramp::LandAndSea, "land-and-sea", "Land and sea"},
    {Ramp::Atlas, "atlas", "Atlas"},
    {Ramp::Desert, "desert", "Desert"},
    {Ramp::Viridis, "viridis", "Viridis"},
    {Ramp::Cividis, "cividis", "Cividis"},
    {Ramp::Magma, "magma", "Magma"},
    {Ramp::Grey, "grey", "Grey"},
});

/// What colours the mesh. Heights here are in the DEM's unit: metres, or grey.
struct Look {
    SurfaceMode mode = SurfaceMode::Texture;
    Ramp ramp = Ramp::Auto;
    std::optional<glm::dvec2> ramp_range; ///< Heights, or degrees of slope, or percent of the sky.
    double texture_opacity = 1;
    double metallic = 0;
    double smoothness = 0;
    bool contours = false;
    std::optional<double> contour_interval;

    double sun_azimuth = 315; ///< Degrees clockwise from north.
    double sun_altitude = 45; ///< Degrees above the horizon.
    bool shadows = true;
    double shadow_softness = 3; ///< The sun's width, in degrees.
    double occlusion = 1;
    double haze = 0.3;
    std::optional<glm::vec3> background; ///< sRGB, 0..1. Replaces the sky, and the haze.

    std::optional<double> water_level;
    bool base = true;
    double base_thickness = 2; ///< Under the lowest point, in percent of the longer side.

    Units units = Units::Metres; ///< Of what is shown. An automatic contour interval is round in them.
    bool wireframe = false;
    bool colour_levels = false;

    bool operator==(const Look&) const = default;
};

[[nodiscard]] constexpr glm::vec3 from_bytes(float red, float green, float blue) {
    return {red / 255, green / 255, blue / 255};
}

inline constexpr auto kLooks = std::to_array<Named<Look>>({
    {{}, "natural", "Natural"},
    {{.mode = SurfaceMode::Tint,
      .ramp = Ramp::Atlas,
      .contours = true,
      .shadows = false,
      .occlusion = 0.6,
      .background = from_bytes(245, 242, 232)},
     "atlas",
     "Atlas"},
    {{.mode = SurfaceMode::Clay,
      .sun_altitude = 28,
      .shadow_softness = 14,
      .background = from_bytes(217, 219, 224)},
     "clay",
     "Clay"},
    {{.sun_azimuth = 255, .sun_altitude = 9, .shadow_softness = 2, .haze = 0.4}, "dusk", "Dusk"},
    {{.mode = SurfaceMode::Slope, .contours = true, .background = from_bytes(31, 33, 41)},
     "survey",
     "Survey"},
});

/// `look` changed to `preset`, but for the water level, the units and the debugging aids, which are not
/// matters of style.
[[nodiscard]] inline Look restyled(const Look& look, Look preset) {
    preset.water_level = look.water_level;
    preset.units = look.units;
    preset.wireframe = look.wireframe;
    preset.colour_levels = look.colour_levels;
    return preset;
}

} // namespace relievo
