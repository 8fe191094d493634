#include "io/vectors/attributes.hpp"

#include "core/strings.hpp"

#include <ogr_feature.h>

namespace relievo {
namespace {

constexpr std::size_t kMaxTextBytes = 70;
constexpr std::size_t kMaxFields = 64;

/// In any case. Empty if it is not set.
std::string property(const OGRFeature& feature, const char* name) {
    const int field = feature.GetFieldIndex(name);
    return field >= 0 && feature.IsFieldSetAndNotNull(field)
               ? first_line(trimmed(feature.GetFieldAsString(field)), kMaxTextBytes)
               : "";
}

/// Mapbox's simplestyle specification 1.1.
FeatureStyle simple_style(const OGRFeature& feature) {
    const auto colour = [&](const std::string& key, double opacity) {
        auto found = hex_colour(property(feature, key.c_str()));
        if (found) {
            const double stated =
                number_in<double>(property(feature, (key + "-opacity").c_str())).value_or(opacity);
            found->a = static_cast<std::uint8_t>(std::lround(found->a * std::clamp(stated, 0.0, 1.0)));
        }
        return found;
    };
    const auto stroke = colour("stroke", 1);
    return {stroke ? stroke : colour("marker-color", 1), colour("fill", 0.6),
            number_in<float>(property(feature, "stroke-width"))};
}

/// OGR's style string, such as PEN(c:#FF0000FF,w:2px);BRUSH(fc:#00FF0080).
FeatureStyle ogr_style(std::string_view text) {
    FeatureStyle style;
    for (const std::string_view tool : split(text, ";")) {
        for (const std::string_view setting : split(tool, "(,)")) {
            if (setting.starts_with("c:") &&
                (tool.starts_with("PEN") || (tool.starts_with("SYMBOL") && !style.stroke))) {
                style.stroke = hex_colour(setting.substr(2));
            } else if (setting.starts_with("fc:") && tool.starts_with("BRUSH")) {
                style.fill = hex_colour(setting.substr(3));
            } else if (setting.starts_with("w:") && setting.ends_with("px") && tool.starts_with("PEN")) {
                style.width_px = number_in<float>(setting.substr(2, setting.size() - 4));
            }
        }
    }
    return style;
}

/// With its values in order: of size if they are all numbers, and otherwise of spelling.
Field sorted_field(std::string name, const std::map<std::string, int>& values, std::vector<int> of_feature) {
    std::vector<std::pair<std::string, int>> ordered(values.begin(), values.end());
    const auto number = [](const auto& value) { return number_in<double>(value.first); };
    const bool numeric = std::ranges::all_of(
        ordered, [&](const auto& value) { return std::abs(number(value).value_or(1e30)) < 1e30; });
    if (numeric) {
        std::ranges::stable_sort(ordered, {}, number);
    }
    Field field{.name = std::move(name), .of_feature = std::move(of_feature)};
    std::vector<int> places(ordered.size());
    for (const auto& value : ordered) {
        places[value.second] = static_cast<int>(field.values.size());
        field.values.push_back(value.first);
        field.numbers.insert(field.numbers.end(), numeric ? 1 : 0, number(value).value_or(0));
    }
    std::ranges::for_each(field.of_feature,
                          [&](int& index) { index = index != Field::kMissing ? places[index] : index; });
    return field;
}

} // namespace

std::string feature_name(const OGRFeature& feature) {
    for (const char* key : {"name", "label", "title"}) {
        if (std::string name = property(feature, key); !name.empty()) {
            return name;
        }
    }
    return "";
}

FeatureStyle feature_style(const OGRFeature& feature, OGRStyleTable* shared) {
    const char* text = feature.GetStyleString();
    if (text != nullptr && *text == '@' && shared != nullptr) {
        text = shared->Find(std::string(text).substr(1).c_str());
    }
    return text != nullptr ? ogr_style(text) : simple_style(feature);
}

void FieldCollector::add(const OGRFeature& feature) {
    // KML gives these to every feature, and the others are styles.
    const auto unwanted = split("tessellate extrude visibility altitudeMode drawOrder icon stroke "
                                "stroke-width stroke-opacity fill fill-opacity marker-color",
                                " ");
    for (int i = 0; i < feature.GetFieldCount(); ++i) {
        const std::string name = feature.GetFieldDefnRef(i)->GetNameRef();
        const std::string text = feature.IsFieldSetAndNotNull(i)
                                     ? first_line(trimmed(feature.GetFieldAsString(i)), kMaxTextBytes)
                                     : "";
        if (!text.empty() && (columns_.contains(name) ||
                              (columns_.size() < kMaxFields && std::ranges::count(unwanted, name) == 0))) {
            Column& column = columns_[name];
            column.of_feature.resize(features_, Field::kMissing);
            column.of_feature.push_back(column.values.try_emplace(text, column.values.size()).first->second);
        }
    }
    ++features_;
}

std::vector<Field> FieldCollector::take() && {
    std::vector<Field> fields;
    for (auto& [name, column] : columns_) {
        column.of_feature.resize(features_, Field::kMissing);
        fields.push_back(sorted_field(name, column.values, std::move(column.of_feature)));
    }
    return fields;
}

} // namespace relievo
