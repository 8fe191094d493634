#include "ui/panels.hpp"

namespace relievo::ui {

const Overlay::Track* choose_track(const char* prompt,
                                   std::span<const std::shared_ptr<const Overlay>> overlays) {
    const Overlay::Track* chosen = nullptr;
    if (!begin_choice("track", prompt)) {
        return chosen;
    }
    for (const auto& overlay : overlays) {
        for (const Overlay::Track& track :
             std::span(overlay->tracks).first(std::min(overlay->tracks.size(), kMaxTracksOffered))) {
            chosen = text_row(&track, shortened(track.name, dp(260))) ? &track : chosen;
        }
    }
    ImGui::EndCombo();
    return chosen;
}

void draw_overlays_group(const Context& context, Sliders& /*sliders*/) {
    command_button(context, Command::OpenOverlay, "Add Overlay…", split_width(1),
                   "GPX, GeoJSON, KML, GeoPackage or Shapefile. You can also drop one on the window.");
    Paths& files = context.scene.overlays;
    const auto& found = context.model.tools->overlays().results();
    for (std::size_t i = 0; i < std::min(files.size(), found.size()); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = button("×", {ImGui::GetFrameHeight(), 0});
        ImGui::PopID();
        tooltip("Remove it.");
        ImGui::SameLine();
        const auto& overlay = found[i].value;
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float middle = corner.y + (ImGui::GetFrameHeight() / 2);
        ImGui::GetWindowDrawList()->AddLine({corner.x, middle}, {corner.x + dp(16), middle},
                                            overlay ? packed(overlay->lines->colour) : kDimText, dp(3));
        ImGui::Dummy({dp(16), 0});
        ImGui::SameLine();
        text(shortened(files[i].filename(), ImGui::GetContentRegionAvail().x), overlay ? kText : kDimText);
        caption(found[i].progress ? "Reading…" : found[i].error + (overlay ? overlay->summary : ""));
        if (removed) {
            files.erase(files.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

} // namespace relievo::ui
