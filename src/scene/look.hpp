#pragma once

#include "scene/local_time.hpp"
#include "scene/named.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace relievo {

enum class Units : std::uint8_t { Metres, Feet };

/// How the layers are lit, and what is drawn around and over them. Heights here are in the DEM's unit:
/// metres, or grey.
struct Look {
    double lighting = 1; ///< From the layers' own colours (0) to full sun and sky (1).
    double metallic = 0;
    double smoothness = 0;
    bool ground_detail = false; ///< Invented shading, finer than the cells.
    bool contours = false;
    std::optional<double> contour_interval;

    double sun_azimuth = 315; ///< Degrees clockwise from north.
    double sun_altitude = 45; ///< Degrees above the horizon.
    /// Puts the real sun in the place of those two, if the DEM lies on Earth: see with_real_sun().
    std::optional<LocalTime> time;
    bool shadows = true;
    double shadow_softness = 1.5; ///< The sun's width, in degrees.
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

} // namespace relievo
