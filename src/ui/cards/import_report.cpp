#include "core/error.hpp"
#include "core/strings.hpp"
#include "io/formats/gdal_header.hpp"
#include "io/raster.hpp"
#include "scene/options/overrides.hpp"
#include "scene/options/parse.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {
namespace {

/// One part of the report: the DEM's, or an image's.
struct Section {
    const Dem& dem;
    const ImportNotes& notes;
    Imports imports;
    std::string id;
    OverrideEditor& typing;
    Units units = Units::Metres;
};

/// For an override whose label ends in "(m)", the same field in feet. Any other is returned as it is.
Override in_feet(const Override& metric) {
    if (!metric.label.ends_with("(m)")) {
        return metric;
    }
    // Of text as get() gives it: a range, or the sides of a cell.
    const auto scaled = [](const std::string& text, double factor) {
        std::vector<std::string> numbers;
        for (const std::string_view part : split(text, ",x")) {
            numbers.push_back(fmt::format("{:.10g}", parse_number(part, {-1e30, 1e30}) * factor));
        }
        return fmt::format("{}", fmt::join(numbers, text.find('x') != std::string::npos ? "x" : ","));
    };
    Override entry = metric;
    entry.label.replace(entry.label.size() - 2, 1, "ft");
    entry.get = [=](const Imports& imports) {
        const std::string text = metric.get(imports);
        return text == Override::kAuto ? text : scaled(text, 1 / kFoot);
    };
    entry.set = [=](Imports& imports, std::string_view typed) {
        Imports as_typed;
        metric.set(as_typed, typed);
        const std::string text = metric.get(as_typed);
        metric.set(imports, text == Override::kAuto ? text : scaled(text, kFoot));
    };
    return entry;
}

/// Choices may be a file's own words, so they are drawn as text over unlabelled rows.
void draw_choice(Imports& imports, const Override& entry, std::vector<std::string> choices) {
    choices.emplace(choices.begin(), Override::kAuto);
    const std::string current = entry.get(imports);
    if (!begin_choice("choice", current, current == Override::kAuto ? kDimText : kText)) {
        return;
    }
    for (int i = 0; i < std::ssize(choices); ++i) {
        ImGui::PushID(i);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##row", choices[i] == current)) {
            entry.set(imports, choices[i]);
        }
        ImGui::SameLine(left);
        text(choices[i]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

/// Takes effect on Return or on leaving the field. A value that is refused stays, with the reason.
void draw_field(Section& section, const Override& entry) {
    OverrideEditor& typing = section.typing;
    const std::string key = section.id + entry.key;
    decltype(typing.text) buffer{};
    if (typing.key == key) {
        buffer = typing.text;
    } else if (const std::string current = entry.get(section.imports); current != Override::kAuto) {
        current.copy(buffer.data(), buffer.size() - 1);
    }
    const std::string hint = fmt::format("auto, or as in {}", entry.example);
    if (ImGui::InputTextWithHint("##field", hint.c_str(), buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        typing = {.key = key, .text = buffer};
    }
    if (ImGui::IsItemDeactivated() && typing.key == key) {
        try {
            entry.set(section.imports, trimmed(buffer.data()).empty() ? Override::kAuto : buffer.data());
            typing = {};
        } catch (const UsageError& error) {
            typing.error = fmt::format("Not taken: {}.", error.what());
        }
    }
}

void draw_override(Section& section, const Override& entry) {
    const Dem& dem = section.dem;
    const OverrideEditor& typing = section.typing;
    ImGui::PushID(entry.key.c_str());
    if (entry.value_name.empty()) {
        bool on = entry.get(section.imports) == kOn;
        if (checkbox(entry.label.c_str(), &on)) {
            entry.set(section.imports, on ? kOn : Override::kAuto);
        }
    } else {
        label_before(entry.label);
        const auto& from_file = entry.topic == Topic::Band ? dem.bands : dem.variables;
        const auto& choices =
            entry.topic == Topic::Band || entry.topic == Topic::Variable ? from_file : entry.choices;
        if (choices.empty()) {
            draw_field(section, entry);
        } else {
            draw_choice(section.imports, entry, choices);
        }
    }
    name_item(entry.key);
    tooltip(fmt::format("{} (--{}).", entry.help, entry.key));
    if (typing.key == section.id + entry.key && !typing.error.empty()) {
        paragraph(typing.error, kAlert);
    }
    ImGui::PopID();
}

/// An override shows beside a note on its topic, and wherever it is set, so that it can be taken back.
void draw_topic(Section& section, Topic topic) {
    bool noted = false;
    for (const Note& note : section.notes) {
        if (note.topic == topic) {
            constexpr std::array kByWeight{kDimText, kText, kCaution};
            paragraph(note.text, kByWeight.at(static_cast<int>(note.weight)));
            noted = true;
        }
    }
    for (const Override& entry : overrides()) {
        const bool set = entry.get(section.imports) != Override::kAuto;
        if (entry.topic == topic && (set || (noted && entry.key != "raw"))) {
            draw_override(section, section.units == Units::Feet ? in_feet(entry) : entry);
            noted = true;
        }
    }
    if (noted) {
        ImGui::Dummy({0, dp(3)});
    }
}

/// Returns the overrides, with any change.
Imports draw_section(Section section, Topic first, Topic last) {
    ImGui::PushID(section.id.c_str());
    for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
        draw_topic(section, static_cast<Topic>(index));
    }
    ImGui::PopID();
    return std::move(section.imports);
}

} // namespace

void draw_import_report(const Context& context, const ScreenRect& area, OverrideEditor& typing) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
    const Pane pane("##import report", area, ImGuiWindowFlags_None);
    ImGui::PopStyleVar();
    draw_dock_title(context, "Import Report", Command::ToggleReport);

    const UseFont small(Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), dp(4)});
    const Terrain& terrain = *context.model.terrain;
    const Dem& dem = *terrain.dem;
    Scene& scene = context.scene;
    heading("DEM");
    scene.dem.import = draw_section({dem, dem.notes, {.dem = scene.dem.import}, "", typing, scene.look.units},
                                    Topic::Files, Topic::Orientation)
                           .dem;
    const bool several = std::ranges::count_if(scene.layers, &Layer::is_image) > 1;
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
        Layer& layer = scene.layers[i];
        if (const LoadedImage* image = terrain.image_of(layer)) {
            heading(several ? shortened(layer.name(), dp(240)) : "TEXTURE");
            caution(image->error);
            layer.image.import =
                draw_section(
                    {dem, image->opened.notes, {.texture = layer.image.import}, std::to_string(i), typing},
                    Topic::TextureFiles, Topic::TextureAlpha)
                    .texture;
        }
    }
    ImGui::PopStyleVar(2);
}

} // namespace relievo::ui
