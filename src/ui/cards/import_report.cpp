#include "ui/panels.hpp"

#include <algorithm>

namespace relievo::ui {
namespace {

/// One part of the report: the DEM's, or an image's.
struct Section {
    const Context& context;
    const ImportNotes& notes;
    OverrideForm form;
};

void draw_role_button(const Context& context, const Paths& files, FileRole role) {
    if (button(role == FileRole::Dem ? tr("Use as DEM") : tr("Add as Layer"))) {
        context.actions.emplace_back(Open{files, role});
    }
}

void draw_note(Section& section, const Note& note) {
    constexpr std::array kByWeight{kDimText, kText, kCaution};
    paragraph(note.text, kByWeight.at(static_cast<int>(note.weight)));
    ImGui::PushID(&note);
    if (note.cure && note.weight == kWarning && button(note.cure->label.c_str())) {
        apply(*note.cure, section.form.imports);
    }
    if (!note.left_out.empty()) {
        draw_role_button(section.context, note.left_out, FileRole::Dem);
        ImGui::SameLine();
        draw_role_button(section.context, note.left_out, FileRole::Layer);
    }
    ImGui::PopID();
}

/// An override shows beside a note on its topic, and wherever it is set, so that it can be taken back.
void draw_topic(Section& section, Topic topic) {
    const Dem& dem = *section.context.model.terrain->dem;
    bool noted = false;
    for (const Note& note : section.notes) {
        if (note.topic == topic) {
            draw_note(section, note);
            noted = true;
        }
    }
    if (std::array<int, 3> xyz = dem.table.xyz;
        topic == Topic::Columns && draw_table_preview(dem.table, xyz)) {
        section.form.imports.dem.columns = column_numbers(xyz);
    }
    for (const Override& entry : overrides()) {
        const bool set = entry.get(section.form.imports) != Override::kAuto;
        if (entry.topic == topic && (set || (noted && entry.key != "raw"))) {
            const auto& offered = topic == Topic::Band ? dem.bands : dem.variables;
            draw_override(section.form, entry,
                          topic == Topic::Band || topic == Topic::Variable ? offered
                                                                           : std::vector<std::string>());
            noted = true;
        }
    }
    if (noted) {
        ImGui::Dummy({0, dp(3)});
    }
}

/// Returns the overrides, with any change.
Imports draw_section(Section section, Topic first, Topic last) {
    ImGui::PushID(section.form.id.c_str());
    for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
        draw_topic(section, static_cast<Topic>(index));
    }
    ImGui::PopID();
    return std::move(section.form.imports);
}

} // namespace

void draw_import_report(const Context& context, const ScreenRect& area, OverrideEditor& typing) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
    const Pane pane("##import report", area, ImGuiWindowFlags_None);
    ImGui::PopStyleVar();
    draw_dock_title(context, tr("Import Report"), Command::ToggleReport);

    const UseFont small(Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), dp(4)});
    const Terrain& terrain = *context.model.terrain;
    Scene& scene = context.scene;
    heading("DEM");
    if (!terrain.input.files.empty()) {
        paragraph(terrain.dem->name, kText);
    }
    scene.dem.import =
        draw_section({context, terrain.dem->notes, {{.dem = scene.dem.import}, "", typing, scene.look.units}},
                     Topic::Files, Topic::Orientation)
            .dem;
    const bool several = std::ranges::count_if(scene.layers, &Layer::is_image) > 1;
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
        Layer& layer = scene.layers[i];
        if (const LoadedImage* image = terrain.image_of(layer)) {
            heading(several ? shortened(layer.name(), dp(240)) : tr("TEXTURE"));
            if (!several && !layer.image.files.empty()) {
                paragraph(short_name(layer.image.files), kText);
            }
            caution(image->error);
            layer.image.import = draw_section({context,
                                               image->opened.notes,
                                               {{.texture = layer.image.import}, std::to_string(i), typing}},
                                              Topic::TextureFiles, Topic::TextureAlpha)
                                     .texture;
            if (!layer.image.files.empty()) {
                ImGui::PushID(image);
                draw_role_button(context, layer.image.files, FileRole::Dem);
                ImGui::PopID();
            }
        }
    }
    ImGui::PopStyleVar(2);
}

} // namespace relievo::ui
