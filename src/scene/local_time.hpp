#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace relievo {

/// A date and a time of day, as a clock on the terrain shows them.
struct LocalTime {
    std::chrono::local_seconds clock;
    /// How far that is ahead of UTC. If empty, it is the whole hours nearest to the terrain's longitude.
    std::optional<std::chrono::minutes> zone;

    [[nodiscard]] std::chrono::local_days day() const { return floor<std::chrono::days>(clock); }

    bool operator==(const LocalTime&) const = default;
};

/// ISO 8601, such as 2026-12-21T15:30-08:00. A space may stand for the T, and a date alone means noon. Throws
/// a UsageError that says what was expected.
[[nodiscard]] LocalTime parse_time(std::string_view text);
/// What parse_time() takes.
[[nodiscard]] std::string time_text(const LocalTime& time);

[[nodiscard]] std::string day_text(std::chrono::local_days day, bool with_year = true); ///< "21 Dec 2026".
[[nodiscard]] std::string clock_text(std::chrono::local_seconds clock); ///< "15:30", to the nearest minute.
[[nodiscard]] std::string zone_text(std::chrono::minutes zone);         ///< "-08:00".

} // namespace relievo
