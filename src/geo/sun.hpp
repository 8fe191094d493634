// The sun as it is seen from the Earth. Angles are degrees, longitudes count east, and times are UTC.
#pragma once

#include <glm/vec2.hpp>

#include <chrono>
#include <cstdint>

namespace relievo {

using Instant = std::chrono::sys_time<std::chrono::duration<double>>;

struct SkyPosition {
    double azimuth;  ///< Clockwise from north.
    double altitude; ///< As it appears, raised by standard air.
};

/// Good to about 0.01 degrees from 1800 to 2200.
[[nodiscard]] SkyPosition sun_position(Instant time, glm::dvec2 longitude_latitude);

/// When the sun's upper edge is above a level horizon.
struct Daytime {
    enum class Kind : std::uint8_t { Ordinary, MidnightSun, PolarNight };

    Kind kind = Kind::Ordinary;
    Instant rise; ///< Under the midnight sun these two are midnights, and in the polar night both are noon.
    Instant set;

    bool operator==(const Daytime&) const = default;
};

/// That of the day whose noon is nearest to `time`.
[[nodiscard]] Daytime daytime_around(Instant time, glm::dvec2 longitude_latitude);

} // namespace relievo
