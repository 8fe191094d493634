#pragma once

#include "core/translation.hpp"
#include "geo/sun.hpp"
#include "scene/look.hpp"
#include "terrain/dem.hpp"

namespace relievo {

/// The sun over the middle of a DEM at one time. It is taken to stand the same over all of it.
struct RealSun {
    Site site;
    LocalTime time; ///< With its zone settled.

    /// Empty if there is no time, or the DEM has no place on Earth.
    [[nodiscard]] static std::optional<RealSun> over(const Dem& dem, std::optional<LocalTime> time);

    /// With the azimuth from true north.
    [[nodiscard]] SkyPosition position() const;
    /// The same from the grid's north, at any time.
    [[nodiscard]] SkyPosition on_grid(Instant at) const;

    /// On the clock's date.
    [[nodiscard]] Daytime daytime() const;
    /// What the clock shows once `fraction` of that has passed.
    [[nodiscard]] std::chrono::local_seconds clock_at(double fraction) const;

    [[nodiscard]] Instant instant() const;

    bool operator==(const RealSun&) const = default;
};

inline constexpr const char* kNoSite = N_("The real sun needs a DEM that has a place on Earth.");

/// With the azimuth and altitude that its time gives. At night the altitude is below zero.
[[nodiscard]] Look with_real_sun(Look look, const Dem& dem);

/// For the sun's hours on a look's date, or at the equinox if it has none. The time of day makes no
/// difference.
[[nodiscard]] std::optional<RealSun> sun_of_day(const Dem& dem, const Look& look);

/// "Sunrise 07:48, sunset 16:27", or why there are none.
[[nodiscard]] std::string daytime_text(const RealSun& sun);

/// Why the shadows are not those of the real ground, or else nothing.
[[nodiscard]] std::string shadow_caveat(double exaggeration);

} // namespace relievo
