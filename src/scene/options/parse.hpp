// The values of options. Each parser throws a UsageError that says what was expected.
#pragma once

#include "core/error.hpp"
#include "core/strings.hpp"
#include "scene/scene.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relievo {

using Text = std::string_view;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

inline constexpr Text kOn = "on";
inline constexpr Text kOff = "off";

[[nodiscard]] inline Choices<bool> switch_choices() {
    return {{std::string(kOn), true}, {std::string(kOff), false}};
}

template <class Value, std::size_t Count>
[[nodiscard]] Choices<Value> choices_of(const std::array<Named<Value>, Count>& names) {
    Choices<Value> choices;
    std::ranges::for_each(names,
                          [&](const Named<Value>& named) { choices.emplace_back(named.key, named.value); });
    return choices;
}

template <class Value>
[[nodiscard]] std::vector<std::string> names_of(const Choices<Value>& choices) {
    std::vector<std::string> names;
    std::ranges::transform(choices, std::back_inserter(names), &Choices<Value>::value_type::first);
    return names;
}

/// The first, if it has several.
template <class Value>
[[nodiscard]] std::string name_of(const Value& value, const Choices<Value>& choices) {
    return std::ranges::find(choices, value, &Choices<Value>::value_type::second)->first;
}

/// In any case. `word` is in lower case.
[[nodiscard]] inline bool says(Text text, Text word) {
    return lower_case(std::string(trimmed(text))) == word;
}

[[nodiscard]] std::string pair_text(glm::dvec2 pair);

/// `form` may be a constant that is yet to be translated.
[[nodiscard]] UsageError expected(std::string_view form, std::string_view text);

/// "from 0 to 1".
[[nodiscard]] std::string describe_limits(const Limits& limits);
[[nodiscard]] bool within(double value, const Limits& limits);

[[nodiscard]] double parse_number(std::string_view text, const Limits& limits);
[[nodiscard]] int parse_integer(std::string_view text, const Limits& limits);

/// Exactly `count` finite numbers separated by commas.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text, std::size_t count,
                                                std::string_view form);

[[nodiscard]] MapPoint parse_point(std::string_view text);

/// "X,Y,X,Y", with a semicolon for a kPathBreak, or "none".
[[nodiscard]] MapPoints parse_path(std::string_view text);
[[nodiscard]] std::string path_text(const MapPoints& path);

/// Such as 0,2500.
[[nodiscard]] glm::dvec2 parse_range(std::string_view text);

/// "W,S,E,N" in degrees. An east that is less than the west lies across the date line.
[[nodiscard]] Bounds parse_area(std::string_view text);
[[nodiscard]] std::string area_text(const Bounds& area);

/// Such as 1280x720.
[[nodiscard]] glm::ivec2 parse_size(std::string_view text, const Limits& side);

/// Two lengths, such as 220x220, in millimetres unless they end in cm or in. `example` is for the message.
[[nodiscard]] glm::dvec2 parse_sides(std::string_view text, const Limits& side, std::string_view example);
[[nodiscard]] std::string sides_text(glm::dvec2 sides);

/// Six hexadecimal digits, as sRGB from 0 to 1. `form` says what else the option takes.
[[nodiscard]] glm::vec3 parse_colour(std::string_view text, std::string_view form);
[[nodiscard]] std::string colour_text(const glm::vec3& colour);

template <class Value>
[[nodiscard]] Value parse_choice(std::string_view text, const Choices<Value>& choices) {
    std::string names;
    for (const auto& [name, value] : choices) {
        if (says(text, name)) {
            return value;
        }
        names += (names.empty() ? "" : tr(" or ")) + name;
    }
    throw expected(names, text);
}

} // namespace relievo
