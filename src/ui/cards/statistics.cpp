#include "core/strings.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {

void draw_statistics(const ViewModel& model, const ScreenRect& view) {
    const Pane pane("##statistics", view, {0, 0}, ImGuiWindowFlags_NoInputs);
    const UseFont small(Font::Small);
    const auto row = [](std::string_view label, std::string_view value) {
        text(label, kDimText);
        ImGui::SameLine(dp(100));
        text(value);
    };
    const FrameStats& frame = model.frame;
    row("Frame", fmt::format("{:.1f} ms", frame.milliseconds));
    row("Picture",
        fmt::format("{} × {}{}", frame.pixels.x, frame.pixels.y, frame.samples > 1 ? ", anti-aliased" : ""));
    row("Triangles", with_thousands(static_cast<std::int64_t>(frame.triangles)));
    row("Height error", fmt::format("{:.1f} px", frame.error_px));
    row("Tiles", fmt::format("{} loaded, {} to come", frame.tiles, frame.missing_tiles));
    row("Memory", fmt::format("{} MiB", frame.bytes >> 20U));
    row("Renderer", model.renderer);
}

} // namespace relievo::ui
