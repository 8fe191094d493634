#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace relievo {

struct TypedPoint {
    enum class Form : std::uint8_t {
        Plain,             ///< As typed, with nothing to say which is which.
        LongitudeLatitude, ///< Sorted by their N, S, E and W.
        Map,               ///< Sorted by their X and Y.
    };

    Form form = Form::Plain;
    glm::dvec2 values{0.0};
};

/// Two coordinates as people type or paste them: "46.85, -121.76", "46,85; 7,5", "46°51′10″N 121°45′37″W",
/// "N 46 51.2 W 121 45.6" or "X 376313 Y 3807917". Throws an Error for anything else.
[[nodiscard]] TypedPoint parse_coordinates(std::string_view text);

/// One latitude or longitude with a degree sign or its hemisphere, such as 46°51'10.5"N or 121.76W.
[[nodiscard]] std::optional<double> parse_angle(std::string_view text);

} // namespace relievo
