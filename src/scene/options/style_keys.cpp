#include "scene/options/style_keys.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/overrides.hpp"
#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {

namespace {

bool any_kind(LayerKind /*kind*/) {
    return true;
}

bool only_materials(LayerKind kind) {
    return kind == LayerKind::Materials;
}

bool only_vectors(LayerKind kind) {
    return kind == LayerKind::Vector;
}

bool only_images(LayerKind kind) {
    return kind == LayerKind::Imagery;
}

template <class Value>
StyleKey style_key(std::string key, bool (*applies_to)(LayerKind), Value LayerStyle::* field, auto parse,
                   auto show) {
    return {std::move(key), applies_to,
            [field, parse = std::move(parse)](Layer& layer, Text text) { layer.style.*field = parse(text); },
            [field, show = std::move(show)](const Layer& layer) {
                return std::string(show(layer.style.*field));
            }};
}

template <class Value>
StyleKey choice_key(std::string key, bool (*applies_to)(LayerKind), Value LayerStyle::* field,
                    const Choices<Value>& choices) {
    return style_key(
        std::move(key), applies_to, field, [=](Text text) { return parse_choice(text, choices); },
        [=](Value value) { return name_of(value, choices); });
}

/// One that "auto" empties.
template <class Value>
StyleKey optional_key(std::string key, bool (*applies_to)(LayerKind),
                      std::optional<Value> LayerStyle::* field, auto parse, auto show) {
    return style_key(
        std::move(key), applies_to, field,
        [=](Text text) { return says(text, "auto") ? std::nullopt : std::optional(parse(text)); },
        [=](const std::optional<Value>& value) { return value ? show(*value) : "auto"; });
}

/// A count, or the breaks. A single break is written with a comma after it.
Classes parse_classes(Text text) {
    if (says(text, "none")) {
        return {};
    }
    const std::string form = tr("none, a count from 2 to {}, or rising breaks such as 5,15,30", kMaxClasses);
    if (text.find(',') == Text::npos) {
        const auto count = number_in<int>(trimmed(text));
        return count && *count >= 2 && *count <= kMaxClasses ? Classes{.count = *count}
                                                             : throw expected(form, text);
    }
    const Text list = trimmed(text).ends_with(',') ? text.substr(0, text.rfind(',')) : text;
    const std::vector<double> breaks = parse_numbers(list, split(list, ",").size(), form);
    if (std::ssize(breaks) >= kMaxClasses ||
        std::ranges::adjacent_find(breaks, std::greater_equal()) != breaks.end() ||
        !within(breaks.front(), kLevelLimits) || !within(breaks.back(), kLevelLimits)) {
        throw expected(form, text);
    }
    return {.breaks = breaks};
}

std::string classes_text(const Classes& classes) {
    if (classes.breaks.empty()) {
        return classes.count > 0 ? std::to_string(classes.count) : "none";
    }
    return fmt::format("{}{}", fmt::join(classes.breaks, ","), classes.breaks.size() == 1 ? "," : "");
}

/// What an image's file holds is not known yet, so its range is also the black and the white of a picture.
StyleKey range_key() {
    StyleKey key = optional_key("range", has_ramp, &LayerStyle::range, parse_range, pair_text);
    key.set = [set = key.set](Layer& layer, Text text) {
        set(layer, text);
        layer.image.import.range = layer.is_image() ? layer.style.range : std::nullopt;
    };
    return key;
}

StyleKey override_key(const Override& entry) {
    return {entry.key, only_images,
            [&entry](Layer& layer, Text text) {
                Imports imports{.texture = layer.image.import};
                entry.set(imports, text);
                layer.image.import = imports.texture;
            },
            [&entry](const Layer& layer) { return entry.get({.texture = layer.image.import}); }};
}

std::vector<StyleKey> make_style_keys() {
    std::vector<StyleKey> keys{
        style_key(
            "opacity", any_kind, &LayerStyle::opacity,
            [](Text text) { return parse_number(text, kFractionLimits); }, number_text),
        choice_key("blend", any_kind, &LayerStyle::blend, choices_of(kBlends)),
        choice_key("ramp", has_ramp, &LayerStyle::ramp, choices_of(kRamps)),
        range_key(),
        style_key("classes", has_ramp, &LayerStyle::classes, parse_classes, classes_text),
        optional_key(
            "colour", [](LayerKind kind) { return kind == LayerKind::Clay || kind == LayerKind::Vector; },
            &LayerStyle::colour, [](Text text) { return parse_colour(text, "auto"); }, colour_text),
        optional_key(
            "width", only_vectors, &LayerStyle::width,
            [](Text text) { return parse_number(text, kWidthLimits); }, number_text),
        optional_key(
            "fill", only_vectors, &LayerStyle::fill,
            [](Text text) { return parse_number(text, kFractionLimits); }, number_text),
        style_key("colour-by", only_vectors, &LayerStyle::colour_by, std::identity(), std::identity()),
        optional_key(
            "labels", only_vectors, &LayerStyle::labels,
            [](Text text) { return std::string(says(text, kOff) ? "" : text); },
            [](const std::string& field) { return field.empty() ? std::string(kOff) : field; }),
        choice_key("preset", only_materials, &LayerStyle::biome, choices_of(kBiomes)),
        optional_key(
            "snow-line", only_materials, &LayerStyle::snow_line,
            [](Text text) { return parse_number(text, kLevelLimits); }, number_text),
        style_key("label", any_kind, &LayerStyle::label, std::identity(), std::identity()),
        choice_key("legend", any_kind, &LayerStyle::legend, switch_choices()),
        {"visible", any_kind,
         [](Layer& layer, Text text) { layer.visible = parse_choice(text, switch_choices()); },
         [](const Layer& layer) { return name_of(layer.visible, switch_choices()); }},
    };
    for (const Override& entry : overrides()) {
        if (about_texture(entry.topic)) {
            keys.push_back(override_key(entry));
        }
    }
    return keys;
}

} // namespace

const std::vector<StyleKey>& style_keys() {
    static const std::vector<StyleKey> table = make_style_keys();
    return table;
}

const StyleKey& find_style_key(std::string_view key) {
    const auto found =
        std::ranges::find_if(style_keys(), [&](const StyleKey& each) { return says(key, each.key); });
    if (found == style_keys().end()) {
        std::vector<std::string> keys;
        std::ranges::transform(style_keys(), std::back_inserter(keys), &StyleKey::key);
        throw expected(tr("one of the keys {}", fmt::join(keys, ", ")), key);
    }
    return *found;
}

} // namespace relievo
