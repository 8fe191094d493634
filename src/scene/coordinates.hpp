#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace relievo {

struct TypedPoint {
    enum class Form : std::uint8_t {
        Plain,             ///< As typed, with nothing to say which is which.
        LongitudeLatitude, ///< Sorted by their N, S, E and W.
        Map,               ///< Sorted by their X and Y.
    };

    Form form = Form::Plain;
    glm::dvec2 values{0.0};
    int utm_zone = 0; ///< If they are its easting and northing. Negative south of the equator.
};

/// Coordinates as people type or paste them: "46.85, -121.76", "46,85; 7,5", "46°51′10″N 121°45′37″W",
/// "N 46 51.2 W 121 45.6", "X 376,313 Y 3,807,917" or "10T 594000 5189000", perhaps with a height after them.
/// Returns each way to read them, the plainest first. Throws an Error if there is none.
[[nodiscard]] std::vector<TypedPoint> parse_coordinates(std::string_view text);

/// One latitude or longitude with a degree sign or its hemisphere, such as 46°51'10.5"N or 121.76W.
[[nodiscard]] std::optional<double> parse_angle(std::string_view text);

} // namespace relievo
