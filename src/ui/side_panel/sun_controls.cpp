// Where the sun stands: by its angles, or by the date and time.
#include "terrain/light/real_sun.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

using std::chrono::days;
using std::chrono::local_days;
using std::chrono::minutes;

std::optional<LocalTime> typed_time(const std::string& text) {
    try {
        return parse_time(text);
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

void draw_angles(Look& look, Sliders& sliders) {
    sliders.edit({.label = N_("Azimuth"),
                  .ends = {0, 360},
                  .limits = kAzimuthLimits,
                  .unit = "°",
                  .whole = true,
                  .help = tr("Where the sun stands, clockwise from north.")},
                 look.sun_azimuth);
    look.sun_azimuth += look.sun_azimuth < 0 ? 360 : 0;
    sliders.edit({.label = N_("Altitude"),
                  .ends = kAltitudeLimits,
                  .limits = kAltitudeLimits,
                  .unit = "°",
                  .whole = true,
                  .help = tr("How high the sun stands above the horizon.")},
                 look.sun_altitude);
}

void draw_date(LocalTime& time, Sliders& sliders) {
    const std::chrono::year year = std::chrono::year_month_day(time.day()).year();
    const local_days first(year / 1 / 1);
    const auto number_of = [=](local_days day) { return static_cast<double>((day - first).count()); };
    const auto day_at = [=](double number) { return first + days(std::lround(number)); };
    const Limits ends{0, number_of(local_days(year / 12 / 31))};
    if (const auto number =
            sliders.draw({.label = N_("Date"),
                          .ends = ends,
                          .limits = ends,
                          .whole = true,
                          .help = tr("The day of the year. Type a date for another year."),
                          .show = [=](double at) { return time_text({day_at(at)}).substr(0, 10); },
                          .read =
                              [=](std::string_view text) {
                                  const auto typed = typed_time(std::string(text));
                                  return typed ? std::optional(number_of(typed->day())) : std::nullopt;
                              }},
                         number_of(time.day()))) {
        time.clock += day_at(*number) - time.day();
    }
}

void draw_clock(LocalTime& time, Sliders& sliders) {
    constexpr Limits kMinutes{0, (24 * 60) - 1};
    const auto minutes_of = [](const LocalTime& of) {
        return static_cast<double>((of.clock - of.day()) / minutes(1));
    };
    const auto clock_at = [day = time.day()](double minute) { return day + minutes(std::lround(minute)); };
    if (const auto minute =
            sliders.draw({.label = N_("Time"),
                          .ends = kMinutes,
                          .limits = kMinutes,
                          .whole = true,
                          .help = tr("By the clock of the zone."),
                          .show = [=](double at) { return clock_text(clock_at(at)); },
                          .read =
                              [=](std::string_view text) {
                                  const auto typed = typed_time("2000-01-01T" + std::string(text));
                                  return typed ? std::optional(minutes_of(*typed)) : std::nullopt;
                              }},
                         minutes_of(time))) {
        time.clock = clock_at(*minute);
    }
}

void draw_day(const Context& context, const RealSun& sun, Sliders& sliders) {
    constexpr Limits kHours{-12, 14};
    Scene& scene = context.scene;
    const float half = split_width(2);
    if (const auto hours = sliders.draw(
            {.label = N_("Zone"),
             .ends = kHours,
             .limits = kHours,
             .whole = ImGui::IsMouseDown(ImGuiMouseButton_Left),
             .help = tr("Hours ahead of UTC. It starts from the longitude, with no summer time."),
             .width = half,
             .show = [](double at) { return fmt::format("{:+g}", at); }},
            std::chrono::duration<double, std::ratio<3600>>(*sun.time.zone).count())) {
        scene.look.time->zone = minutes(std::lround(60 * *hours));
    }
    ImGui::SameLine();
    const bool playing = context.model.touring == Motion::Day;
    if (toggle_button(N_("Play the Day"), playing, half)) {
        context.actions.emplace_back(Play{playing ? Motion::Still : Motion::Day});
    }
    tooltip(tr("From sunrise to sunset. File > Save Video saves it."));
    const SkyPosition position = sun.position();
    caption(tr("{}.\nThe sun is {:.0f}° high, at {:.0f}°.", daytime_text(sun), position.altitude,
               position.azimuth));
    if (const std::string caveat = shadow_caveat(context.model.collider.placement.exaggeration());
        !caveat.empty() && scene.look.shadows) {
        caution(caveat + ".");
        if (button(N_("Use True Scale"), {split_width(1), 0})) {
            scene.relief.vertical = {VerticalScale::Form::Exaggeration, 1};
        }
    }
}

} // namespace

void draw_sun_controls(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    const Dem& dem = *context.model.terrain->dem;
    const Look lit = with_real_sun(look, dem);
    Look dragged = lit;
    draw_sun_dial(dragged, context.model.view.camera.heading,
                  (3 * ImGui::GetFrameHeightWithSpacing()) - ImGui::GetStyle().ItemSpacing.y);
    if (dragged != lit) {
        look = dragged;
        look.time.reset();
    }
    ImGui::SameLine();
    ImGui::BeginGroup();
    const std::optional<RealSun> sun = RealSun::over(dem, look.time);
    if (sun) {
        draw_date(*look.time, sliders);
        draw_clock(*look.time, sliders);
    } else {
        draw_angles(look, sliders);
    }
    ImGui::BeginDisabled(!dem.site());
    if (bool real = sun.has_value(); checkbox(N_("Real sun"), &real)) {
        const local_days today(floor<days>(std::chrono::system_clock::now()).time_since_epoch());
        look.time = real ? std::optional(LocalTime{today + std::chrono::hours(14)}) : std::nullopt;
    }
    ImGui::EndDisabled();
    tooltip(dem.site() ? tr("Place the sun by the date and time.") : tr(kNoSite));
    ImGui::EndGroup();
    if (sun && look.time) {
        draw_day(context, *sun, sliders);
    }
}

} // namespace relievo::ui
