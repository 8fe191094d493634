// The usual kinds of Option. Each takes a head with the key and the help, and `field`: a chain of pointers to
// members that leads from the Scene to the setting.
#pragma once

#include "scene/options/options.hpp"
#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace relievo {

[[nodiscard]] inline std::vector<Option> grouped(const std::string& group, std::vector<Option> options) {
    std::ranges::for_each(options, [&](Option& option) { option.group = group; });
    return options;
}

/// Adds the names of `choices` to the option's help and completions, and returns them.
template <class Value>
[[nodiscard]] Choices<Value> listed(Option& head, Choices<Value> choices) {
    head.choices = names_of(choices);
    head.help += fmt::format(": {}", fmt::join(head.choices, ", "));
    return choices;
}

template <class... Members>
[[nodiscard]] Option setting(Option head, auto parse, auto show, Members... field) {
    head.apply = [field..., parse = std::move(parse)](Scene& scene, Text text) {
        (scene.*....*field) = parse(text);
    };
    head.values = [field..., show = std::move(show)](const Scene& scene) {
        return std::vector{std::string(show((scene.*....*field)))};
    };
    return head;
}

/// One that `word` empties.
[[nodiscard]] Option optional_setting(Option head, Text word, auto parse, auto show, auto... field) {
    return setting(
        std::move(head),
        [word, parse = std::move(parse)](Text text) {
            return says(text, word) ? std::nullopt : std::optional(parse(text));
        },
        [word, show = std::move(show)](const auto& value) {
            return value ? std::string(show(*value)) : std::string(word);
        },
        field...);
}

[[nodiscard]] inline std::string number_text(double value) {
    return fmt::format("{}", value);
}

[[nodiscard]] Option number(Option head, Limits limits, auto... field) {
    const auto standard = (Scene().*....*field);
    head.help += tr(" ({} to {}, default {:.4g})", limits.low, limits.high, 1.0 * standard);
    const auto parse = [=](Text text) {
        if constexpr (std::is_integral_v<decltype(standard)>) {
            return parse_integer(text, limits);
        } else {
            return parse_number(text, limits);
        }
    };
    return setting(std::move(head), parse, number_text, field...);
}

[[nodiscard]] Option optional_number(Option head, Text word, Limits limits, auto... field) {
    return optional_setting(
        std::move(head), word, [=](Text text) { return parse_number(text, limits); }, number_text, field...);
}

template <class Value>
[[nodiscard]] Option choice(Option head, const Choices<Value>& choices, auto... field) {
    head.choices = names_of(choices);
    return setting(
        std::move(head), [=](Text text) { return parse_choice(text, choices); },
        [=](const Value& value) { return name_of(value, choices); }, field...);
}

/// With no value name, a switch.
[[nodiscard]] Option on_or_off(Option head, auto... field) {
    return choice<bool>(std::move(head), switch_choices(), field...);
}

/// Each use adds to a list.
template <class... Members>
[[nodiscard]] Option repeated(Option head, auto parse, auto show, Members... field) {
    head.clear = [=](Scene& scene) { (scene.*....*field).clear(); };
    head.apply = [=](Scene& scene, Text text) { (scene.*....*field).push_back(parse(text)); };
    head.values = [=](const Scene& scene) {
        std::vector<std::string> texts;
        std::ranges::transform((scene.*....*field), std::back_inserter(texts), show);
        return texts;
    };
    return head;
}

[[nodiscard]] Option file_list(Option head, auto... field) {
    head.value_name = "FILE";
    return repeated(std::move(head), input_path, input_text, field...);
}

// Parts of the table. Each tool has its own, too.
[[nodiscard]] std::vector<Option> look_options();
[[nodiscard]] std::vector<Option> layer_options();
[[nodiscard]] std::vector<Option> text_options();
[[nodiscard]] std::vector<Option> picture_options();

} // namespace relievo
