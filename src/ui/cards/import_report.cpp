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

void submit(const Context& context, const Override& entry, std::string_view value) {
    const Sources before = context.scene.sources;
    entry.set(context.scene.sources, value);
    if (context.scene.sources != before) {
        context.actions.emplace_back(Command::Reread);
    }
}

/// Choices may be a file's own words, so they are drawn as text over unlabelled rows.
void draw_choice(const Context& context, const Override& entry, std::vector<std::string> choices) {
    choices.emplace(choices.begin(), Override::kAuto);
    const std::string current = entry.get(context.scene.sources);
    if (!begin_choice("choice", current, current == Override::kAuto ? kDimText : kText)) {
        return;
    }
    for (int i = 0; i < std::ssize(choices); ++i) {
        ImGui::PushID(i);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##row", choices[i] == current)) {
            submit(context, entry, choices[i]);
        }
        ImGui::SameLine(left);
        text(choices[i]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

/// Takes effect on Return or on leaving the field. A value that is refused stays, with the reason.
void draw_field(const Context& context, const Override& entry, OverrideEditor& typing) {
    decltype(typing.text) buffer{};
    if (typing.key == entry.key) {
        buffer = typing.text;
    } else if (const std::string current = entry.get(context.scene.sources); current != Override::kAuto) {
        current.copy(buffer.data(), buffer.size() - 1);
    }
    const std::string hint = fmt::format("auto, or as in {}", entry.example);
    if (ImGui::InputTextWithHint("##field", hint.c_str(), buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        typing = {.key = entry.key, .text = buffer};
    }
    if (ImGui::IsItemDeactivated() && typing.key == entry.key) {
        try {
            submit(context, entry, trimmed(buffer.data()).empty() ? Override::kAuto : buffer.data());
            typing = {};
        } catch (const UsageError& error) {
            typing.error = fmt::format("Not taken: {}.", error.what());
        }
    }
}

void draw_override(const Context& context, const Override& entry, OverrideEditor& typing) {
    const Dem& dem = *context.model.terrain->dem;
    ImGui::PushID(entry.key.c_str());
    if (entry.value_name.empty()) {
        bool on = entry.get(context.scene.sources) == kOn;
        if (checkbox(entry.label.c_str(), &on)) {
            submit(context, entry, on ? kOn : Override::kAuto);
        }
    } else {
        label_before(entry.label);
        const auto& from_file = entry.topic == Topic::Band ? dem.bands : dem.variables;
        const auto& choices =
            entry.topic == Topic::Band || entry.topic == Topic::Variable ? from_file : entry.choices;
        if (choices.empty()) {
            draw_field(context, entry, typing);
        } else {
            draw_choice(context, entry, choices);
        }
    }
    name_item(entry.key);
    tooltip(fmt::format("{} (--{}).", entry.help, entry.key));
    if (typing.key == entry.key && !typing.error.empty()) {
        paragraph(typing.error, kAlert);
    }
    ImGui::PopID();
}

/// An override shows beside a note on its topic, and wherever it is set, so that it can be taken back.
void draw_topic(const Context& context, const Notes& notes, Topic topic, OverrideEditor& typing) {
    bool noted = false;
    for (const Note& note : notes) {
        if (note.topic == topic) {
            constexpr std::array kByWeight{kDimText, kText, kCaution};
            paragraph(note.text, kByWeight.at(static_cast<int>(note.weight)));
            noted = true;
        }
    }
    for (const Override& entry : overrides()) {
        const bool set = entry.get(context.scene.sources) != Override::kAuto;
        if (entry.topic == topic && (set || (noted && entry.key != "raw"))) {
            draw_override(context, entry, typing);
            noted = true;
        }
    }
    if (noted) {
        ImGui::Dummy({0, dp(3)});
    }
}

} // namespace

void draw_import_report(const Context& context, const ScreenRect& area, OverrideEditor& typing) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
    const Pane pane("##import report", area, ImGuiWindowFlags_None);
    ImGui::PopStyleVar();
    const float close = dp(64);
    ImGui::AlignTextToFramePadding();
    title("Import Report");
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - close);
    if (button("Close", {close, 0})) {
        context.actions.emplace_back(Command::ToggleReport);
    }

    const UseFont small(Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), dp(4)});
    const Terrain& terrain = *context.model.terrain;
    const Notes notes = terrain.notes();
    heading("DEM");
    for (int index = 0; index <= static_cast<int>(Topic::TextureAlpha); ++index) {
        const auto topic = static_cast<Topic>(index);
        if (topic == Topic::TextureFiles && terrain.texture.notes.begin() != terrain.texture.notes.end()) {
            heading("TEXTURE");
        }
        draw_topic(context, notes, topic, typing);
    }
    ImGui::PopStyleVar(2);
}

} // namespace relievo::ui
