#include "ui/commands.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void command_button(const Context& context, Command command, const char* label, float width,
                    std::string_view help) {
    ImGui::BeginDisabled(!available(command, context.status));
    if (ImGui::Button(label, {width, 0})) {
        context.actions.emplace_back(command);
    }
    ImGui::EndDisabled();
    tooltip(help);
}

/// Beside the button that opens it. `stand_in` is for no file.
void file_name(const std::filesystem::path& file, const char* stand_in,
               const std::vector<std::string>& notes) {
    ImGui::SameLine();
    if (file.empty()) {
        text(stand_in, kDimText);
        return;
    }
    text(shortened(file.filename(), ImGui::GetContentRegionAvail().x));
    tooltip(fmt::format("{}{}{}", file.string(), notes.empty() ? "" : "\n\n", fmt::join(notes, "\n")));
}

std::string summary(const Dem& dem) {
    const std::string cells = fmt::format("{} × {}", dem.size.x, dem.size.y);
    if (dem.kind == HeightKind::Heightmap) {
        return cells + " heightmap";
    }
    const HeightStats& stats = dem.pyramid->stats();
    const bool exact = stats.exact && dem.pyramid->size() == dem.size;
    const int decimals = stats.range.span() < 100 ? 1 : 0;
    return fmt::format("{} cells, {}{:.{}f} to {:.{}f} m", cells, exact ? "" : "about ", stats.range.low,
                       decimals, stats.range.high, decimals);
}

} // namespace

void draw_files_section(const Context& context) {
    const Terrain& terrain = *context.status.terrain;
    const float button = dp(112);
    heading("FILES");
    command_button(context, Command::OpenDem, "Open DEM…", button,
                   "A PNG, JPEG, BMP or TGA heightmap, a GeoTIFF or an SRTM tile (Ctrl+O).\n"
                   "You can also drop files on the window.");
    file_name(terrain.sources.dem, "Sample terrain", terrain.dem->notes);
    command_button(context, Command::OpenTexture, "Open Texture…", button,
                   "An image to stretch over the terrain (Ctrl+T).");
    file_name(terrain.sources.texture, terrain.texture.pixels ? "Sample texture" : "None",
              terrain.texture.notes);

    command_button(context, Command::SwapFiles, "Swap", button,
                   "Use the texture as the DEM, and the DEM as the texture.");
    ImGui::SameLine();
    command_button(context, Command::RemoveTexture, "Remove Texture", share_of_line(1),
                   "Colour the terrain by its elevation instead.");
    caption(summary(*terrain.dem));
}

} // namespace relievo::ui
