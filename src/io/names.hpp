#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the names in a file say: those of bands, variables, columns and units.

namespace relievo {

/// Whether `name` has one of `words`, which are in lower case and parted by spaces. One that ends in '*' is a
/// beginning, and one in Chinese, Japanese or Korean may stand anywhere.
[[nodiscard]] bool has_word(std::string_view name, std::string_view words);

/// Whether it says how good a measurement is, as "Std dev north" does.
[[nodiscard]] bool names_error(std::string_view name);

/// Above 0 for a name such as "elevation", below 0 for one such as "uncertainty".
[[nodiscard]] int height_likeness(std::string_view name);

/// The first of the names that are most like heights.
[[nodiscard]] int likeliest_heights(const std::vector<std::string>& names);

[[nodiscard]] bool names_depth(std::string_view name);

/// Metres in a unit such as "km", "feet" or "US survey foot".
[[nodiscard]] std::optional<double> metres_in(std::string_view unit);

/// "12.5 ft" as "12.5" and "ft". With no unit of length at its end, all of `text` and nothing.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_unit(std::string_view text);

/// The index of `choice`: one of `names` in any case, or a number from 1.
[[nodiscard]] std::optional<int> find_choice(const std::vector<std::string>& names, std::string_view choice);

} // namespace relievo
