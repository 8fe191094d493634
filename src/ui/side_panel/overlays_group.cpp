#include "layers/vector_paint.hpp"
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

void paint_vector_key(const Layer& layer, const Context& context, ImVec2 from, ImVec2 to) {
    const auto paint =
        VectorPaint::of(layer, *context.model.terrain, vectors_under(layer, context.scene.layers));
    ImGui::GetWindowDrawList()->AddLine(
        from, to, paint ? packed({glm::u8vec3(paint->stroke_of(0)), 255}) : kDimText, dp(3));
}

void draw_overlays_group(const Context& context, Sliders& /*sliders*/) {
    const float half = split_width(2);
    command_button(
        context, Command::OpenOverlay, N_("Add Overlay…"), half,
        tr("GPX, GeoJSON, KML, GeoPackage, Shapefile or DXF. You can also drop one on the window."));
    ImGui::SameLine();
    command_button(context, Command::ToggleLayers, N_("Styles…"), half,
                   tr("Colour, width, fill and labels, in the Layers panel (F7)."));
    Layers& layers = context.scene.layers;
    for (std::size_t i = layers.size(); i-- > 0;) {
        const Layer& layer = layers[i];
        if (!layer.is_vector()) {
            continue;
        }
        ImGui::PushID(static_cast<int>(i));
        const bool removed = button("×", {ImGui::GetFrameHeight(), 0});
        ImGui::PopID();
        tooltip(tr("Remove it."));
        ImGui::SameLine();
        const LoadedVectors loaded = context.model.terrain->vectors_of(layer.image.files.front());
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float middle = corner.y + (ImGui::GetFrameHeight() / 2);
        paint_vector_key(layer, context, {corner.x, middle}, {corner.x + dp(16), middle});
        ImGui::Dummy({dp(16), 0});
        ImGui::SameLine();
        text(shortened(layer.name(), ImGui::GetContentRegionAvail().x), loaded.value ? kText : kDimText);
        caption(loaded.loading ? tr("Reading…")
                               : loaded.error + (loaded.value ? loaded.value->summary() : ""));
        if (removed) {
            layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

} // namespace relievo::ui
