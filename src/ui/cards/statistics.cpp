#include "core/strings.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {

void draw_statistics(const ViewModel& model, const ScreenRect& view) {
    const Pane pane("##statistics", view, {0, 0}, ImGuiWindowFlags_NoInputs);
    const UseFont small(Font::Small);
    const auto row = [](std::string_view label, std::string_view value) {
        fitted_text(label, dp(84), kDimText);
        ImGui::SameLine(dp(100));
        text(value);
    };
    const FrameStats& frame = model.frame;
    row(tr_in("time to draw one", "Frame"), fmt::format("{:.1f} ms", frame.milliseconds));
    row(tr("Picture"), fmt::format("{} × {}{}", frame.pixels.x, frame.pixels.y,
                                   frame.samples > 1 ? tr(", anti-aliased") : ""));
    row(tr("Triangles"), with_thousands(static_cast<std::int64_t>(frame.triangles)));
    row(tr("Height error"), fmt::format("{:.1f} px", frame.error_px));
    row(tr_in("in memory", "Tiles"), tr("{} loaded, {} to come", frame.tiles, frame.missing_tiles));
    row(tr("Memory"), fmt::format("{} MiB", frame.bytes >> 20U));
    row(tr("Renderer"), model.renderer);
}

} // namespace relievo::ui
