#include "terrain/light/real_sun.hpp"

#include "core/translation.hpp"

namespace relievo {

std::optional<RealSun> RealSun::over(const Dem& dem, std::optional<LocalTime> time) {
    const std::optional<Site> site = dem.site();
    if (!site || !time) {
        return std::nullopt;
    }
    time->zone = time->zone.value_or(
        std::chrono::hours(std::lround(std::remainder(site->longitude_latitude.x, 360) / 15)));
    return RealSun{*site, *time};
}

Instant RealSun::instant() const {
    return Instant(time.clock.time_since_epoch() - time.zone.value());
}

SkyPosition RealSun::position() const {
    return sun_position(instant(), site.longitude_latitude);
}

SkyPosition RealSun::on_grid(Instant at) const {
    const auto [azimuth, altitude] = sun_position(at, site.longitude_latitude);
    return {std::fmod(azimuth - site.convergence + 360, 360), altitude};
}

Daytime RealSun::daytime() const {
    return daytime_around(instant() - (time.clock - time.day()) + std::chrono::hours(12),
                          site.longitude_latitude);
}

std::chrono::local_seconds RealSun::clock_at(double fraction) const {
    const Daytime day = daytime();
    return time.clock + round<std::chrono::seconds>(day.rise - instant() + ((day.set - day.rise) * fraction));
}

Look with_real_sun(Look look, const Dem& dem) {
    if (const auto sun = RealSun::over(dem, look.time)) {
        const SkyPosition position = sun->on_grid(sun->instant());
        look.sun_azimuth = position.azimuth;
        look.sun_altitude = position.altitude;
    }
    return look;
}

std::optional<RealSun> sun_of_day(const Dem& dem, const Look& look) {
    using namespace std::chrono_literals;
    LocalTime time = look.time.value_or(LocalTime{std::chrono::local_days(2026y / 3 / 20)});
    time.clock = time.day() + 12h;
    return RealSun::over(dem, time);
}

std::string daytime_text(const RealSun& sun) {
    if (const Daytime::Kind kind = sun.daytime().kind; kind != Daytime::Kind::Ordinary) {
        return kind == Daytime::Kind::MidnightSun ? tr("The sun does not set") : tr("The sun does not rise");
    }
    return tr("Sunrise {}, sunset {}", clock_text(sun.clock_at(0)), clock_text(sun.clock_at(1)));
}

std::string shadow_caveat(double exaggeration) {
    return std::abs(exaggeration - 1) < 0.005
               ? ""
               : tr("At an exaggeration of {:.3g}, shadows are {} than the real ones", exaggeration,
                    exaggeration > 1 ? tr("longer") : tr("shorter"));
}

} // namespace relievo
