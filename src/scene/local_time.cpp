#include "scene/local_time.hpp"

#include "scene/options/parse.hpp"

#include <array>
#include <fmt/chrono.h>

namespace relievo {
namespace {

/// "15", "1530", "15:30" or "15:30:10.5", up to `limit`.
std::optional<std::chrono::seconds> parse_hours(Text text, std::chrono::hours limit) {
    const auto fields = text.size() == 4 && number_in<int>(text)
                            ? std::vector{text.substr(0, 2), text.substr(2)}
                            : split(text, ":");
    double seconds = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const double value = number_in<double>(fields[i]).value_or(-1);
        if (i > 2 || value < 0 || value >= 60) {
            return std::nullopt;
        }
        seconds += value * std::pow(60, 2 - i);
    }
    const std::chrono::seconds whole(std::lround(seconds));
    return whole <= limit ? std::optional(whole) : std::nullopt;
}

std::tm calendar_of(std::chrono::local_seconds clock) {
    return fmt::gmtime(clock.time_since_epoch().count());
}

} // namespace

LocalTime parse_time(std::string_view text) {
    using namespace std::chrono;
    const auto refusal = [=] {
        return expected(tr("a date from 1800 to 2200 and a time, such as 2026-12-21T15:30-08:00"), text);
    };
    const std::string plain =
        replaced(replaced(upper_case(std::string(trimmed(text))), "UTC", "Z"), "−", "-");
    const Text date = Text(plain).substr(0, plain.find_first_of("T "));
    const auto fields = split(date, "-");
    const auto field = [&](std::size_t i, Limits limits) {
        const auto value = fields.size() == 3 ? number_in<int>(fields[i]) : std::nullopt;
        return value && within(*value, limits) ? *value : throw refusal();
    };
    const year_month_day calendar = year(field(0, {1800, 2200})) / field(1, {1, 12}) / field(2, {1, 31});

    const Text rest = plain.size() > date.size() ? Text(plain).substr(date.size() + 1) : "12";
    const auto of_day = parse_hours(trimmed(rest.substr(0, rest.find_first_of("Z+-"))), 24h);
    const std::size_t sign = rest.find_first_of("+-");
    const auto offset = sign != Text::npos ? parse_hours(rest.substr(sign + 1), 14h) : 0s;
    if (!calendar.ok() || !of_day || !offset) {
        throw refusal();
    }
    LocalTime time{local_days(calendar) + *of_day};
    if (sign != Text::npos || rest.ends_with('Z')) {
        time.zone = round<minutes>(rest.find('-') != Text::npos ? -*offset : *offset);
    }
    return time;
}

std::string time_text(const LocalTime& time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}{}", calendar_of(time.clock),
                       time.zone ? zone_text(*time.zone) : "");
}

std::string day_text(std::chrono::local_days day, bool with_year) {
    constexpr std::array kMonths{N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun"),
                                 N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")};
    const std::chrono::year_month_day date(day);
    // Translators: a day and a month.
    const std::string within_year =
        tr("{0} {1}", unsigned{date.day()}, tr(kMonths.at(unsigned{date.month()} - 1)));
    // Translators: the same and a year.
    return with_year ? tr("{0} {1:d}", within_year, int{date.year()}) : within_year;
}

std::string clock_text(std::chrono::local_seconds clock) {
    return fmt::format("{:%H:%M}", calendar_of(round<std::chrono::minutes>(clock)));
}

std::string zone_text(std::chrono::minutes zone) {
    return fmt::format("{}{:%H:%M}", zone.count() < 0 ? '-' : '+', abs(zone));
}

} // namespace relievo
