#include "scene/layers/layer_edits.hpp"
#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

/// `stand_in` is for no file.
void file_line(std::string_view label, const Paths& files, const char* stand_in) {
    fitted_text(tr(label), dp(56), kDimText);
    ImGui::SameLine(dp(72));
    text(files.empty() ? stand_in : shortened(short_name(files), ImGui::GetContentRegionAvail().x));
    name_item(label);
    if (!files.empty()) {
        tooltip(shown_name(files.front()));
    }
}

void texture_line(const Layers& layers) {
    const auto images = std::ranges::count_if(layers, &Layer::is_image);
    if (images > 1) {
        file_line(N_("Texture"), {}, tr("{} images, as layers", images).c_str());
    } else {
        file_line(N_("Texture"), images > 0 ? find_texture(layers)->image.files : Paths(),
                  images > 0 ? tr("Sample") : tr("None"));
    }
}

void layers_button(const Context& context, float width) {
    const bool troubled = std::ranges::any_of(context.scene.layers, [&](const Layer& layer) {
        return !problem_with(layer, context.model).empty();
    });
    ImGui::PushStyleColor(ImGuiCol_Text, troubled ? kCaution : kText);
    command_button(context, Command::ToggleLayers, N_("Layers"), width,
                   tr("What colours the ground: images, elevation, hillshade, slope and more (F7)."));
    ImGui::PopStyleColor();
}

void report_button(const Context& context) {
    const ImportNotes notes = context.model.terrain->notes();
    const auto count = std::ranges::count_if(notes, [](const Note& note) { return note.weight != kRoutine; });
    const bool warned = std::ranges::count(notes, kWarning, &Note::weight) > 0;
    const std::string label = trn("Report: {} note", "Report: {} notes", count, count) + "###report";
    ImGui::PushStyleColor(ImGuiCol_Text, warned ? kCaution : kText);
    command_button(context, Command::ToggleReport, label.c_str(), split_width(1),
                   tr("How the files were read, what was assumed, and how to change it (I)."));
    ImGui::PopStyleColor();
}

std::string summary(const Dem& dem, Units units) {
    const std::string cells = fmt::format("{} × {}", dem.size.x, dem.size.y);
    if (dem.kind == HeightKind::Heightmap) {
        return tr("{} heightmap", cells);
    }
    const HeightStats& stats = dem.pyramid->stats();
    const bool exact = stats.exact && !dem.preview();
    const int decimals = stats.range.span() < 100 ? 1 : 0;
    const Unit unit = height_unit(dem, units);
    const auto figure = [&](float height) { return fmt::format("{:.{}f}", height / unit.size, decimals); };
    const std::string range =
        tr("{} to {}", figure(stats.range.low), figure(stats.range.high)).append(unit.symbol);
    return cells + ", " + (exact ? range : tr("about {}", range));
}

} // namespace

void draw_files_group(const Context& context, Sliders& /*sliders*/) {
    const Terrain& terrain = *context.model.terrain;
    file_line("DEM", terrain.input.files, tr("Sample"));
    ImGui::SetCursorPos({dp(72), ImGui::GetCursorPosY() - dp(4)});
    caption(summary(*terrain.dem, context.scene.look.units));
    texture_line(context.scene.layers);

    const float half = split_width(2);
    command_button(context, Command::OpenDem, N_("Open DEM…"), half,
                   tr("A heightmap, a DEM, a table of points, or several tiles (Ctrl+O).\n"
                      "You can also drop files and folders on the window."));
    ImGui::SameLine();
    command_button(context, Command::OpenTexture, N_("Open Texture…"), half,
                   tr("An image, or several tiles, to drape over the terrain (Ctrl+T)."));
    if (is_place(terrain.input)) {
        command_button(context, Command::OpenPlace, N_("Change Area…"), half,
                       tr("Move or widen the area, or choose other sources (Ctrl+F)."));
    } else {
        command_button(context, Command::SwapFiles, N_("Swap"), half,
                       tr("Use the texture as the DEM, and the DEM as the texture."));
    }
    ImGui::SameLine();
    command_button(context, Command::RemoveTexture, N_("Remove Texture"), half,
                   tr("Remove the lowest image, and show what lies under it."));
    layers_button(context, half);
    ImGui::SameLine();
    report_button(context);
}

} // namespace relievo::ui
