#include "geo/sun.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

using namespace std::chrono_literals;

/// In radians.
struct Equatorial {
    double hour_angle;
    double declination;
};

/// Meeus, "Astronomical Algorithms", chapters 12 and 25.
Equatorial equatorial_sun(Instant time, double longitude) {
    using glm::radians;
    constexpr Instant kJ2000 = std::chrono::sys_days(2000y / 1 / 1) + 12h;
    const double days = (time - kJ2000) / 24h;
    const double centuries = days / 36525;
    const double anomaly = radians(357.52911 + (35999.05029 * centuries));
    const double centre = ((1.914602 - (0.004817 * centuries)) * std::sin(anomaly)) +
                          (0.019993 * std::sin(2 * anomaly)) + (0.000289 * std::sin(3 * anomaly));
    constexpr double kAberration = 0.00569;
    const double ecliptic = radians(280.46646 + (36000.76983 * centuries) + centre - kAberration);
    const double obliquity = radians(23.439291 - (0.0130042 * centuries));
    const double ascension = std::atan2(std::cos(obliquity) * std::sin(ecliptic), std::cos(ecliptic));
    const double sidereal = radians(280.46061837 + (360.98564736629 * days) + longitude);
    return {sidereal - ascension, std::asin(std::sin(obliquity) * std::sin(ecliptic))};
}

/// With no air.
SkyPosition geometric_sun(Instant time, glm::dvec2 place) {
    const auto [hour, declination] = equatorial_sun(time, place.x);
    const double latitude = glm::radians(place.y);
    const double outward = std::cos(declination) * std::cos(hour);
    const double east = -std::cos(declination) * std::sin(hour);
    const double north = (std::cos(latitude) * std::sin(declination)) - (std::sin(latitude) * outward);
    const double up = (std::sin(latitude) * std::sin(declination)) + (std::cos(latitude) * outward);
    return {std::fmod(glm::degrees(std::atan2(east, north)) + 360, 360),
            glm::degrees(std::atan2(up, std::hypot(east, north)))};
}

/// The Astronomical Almanac's formulas, for 1010 hPa and 15 degrees Celsius. Far under the horizon it fades
/// out.
double refraction(double apparent) {
    constexpr double kAir = 1010.0 / (273 + 15);
    if (apparent >= 15) {
        return kAir * 0.00452 / std::tan(glm::radians(apparent));
    }
    return std::max(0.0, kAir * (0.1594 + (0.0196 * apparent) + (0.00002 * apparent * apparent)) /
                             (1 + (0.505 * apparent) + (0.0845 * apparent * apparent)));
}

} // namespace

SkyPosition sun_position(Instant time, glm::dvec2 longitude_latitude) {
    const SkyPosition geometric = geometric_sun(time, longitude_latitude);
    double apparent = geometric.altitude;
    for (int i = 0; i < 6; ++i) {
        apparent = geometric.altitude + refraction(apparent);
    }
    return {geometric.azimuth, apparent};
}

Daytime daytime_around(Instant time, glm::dvec2 longitude_latitude) {
    constexpr double kSetAltitude = -0.833; // The sun's radius and the refraction at the horizon.
    const Instant noon =
        time -
        (24h * std::remainder(glm::degrees(equatorial_sun(time, longitude_latitude.x).hour_angle) / 360, 1));
    const auto is_up = [&](Instant at) {
        return geometric_sun(at, longitude_latitude).altitude > kSetAltitude;
    };
    if (!is_up(noon)) {
        return {Daytime::Kind::PolarNight, noon, noon};
    }
    const auto crossing_towards = [&](Instant dark) {
        Instant light = noon;
        while (abs(light - dark) > 1s) {
            const Instant middle = light + ((dark - light) / 2);
            (is_up(middle) ? light : dark) = middle;
        }
        return dark;
    };
    return {is_up(noon - 12h) && is_up(noon + 12h) ? Daytime::Kind::MidnightSun : Daytime::Kind::Ordinary,
            crossing_towards(noon - 12h), crossing_towards(noon + 12h)};
}

} // namespace relievo
