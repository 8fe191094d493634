#include "ui/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {
namespace {

/// Returns whether it is to be removed.
bool draw_viewpoint(const Context& context, std::size_t index) {
    NamedView& view = context.scene.viewpoints[index];
    const float square = ImGui::GetFrameHeight();
    if (button("Go", {dp(40), 0})) {
        context.actions.emplace_back(GoTo{index});
    }
    ImGui::SameLine();
    std::array<char, 128> name{};
    view.name.copy(name.data(), name.size() - 1);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - square - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::InputText("##name", name.data(), name.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        view.name = name.data();
    }
    tooltip("Click to rename it.");
    ImGui::SameLine();
    const bool removed = button("×", {square, 0});
    tooltip("Remove it.");
    return removed;
}

std::string unused_name(const std::vector<NamedView>& views) {
    for (std::size_t number = views.size() + 1;; ++number) {
        if (std::string name = fmt::format("View {}", number);
            std::ranges::count(views, name, &NamedView::name) == 0) {
            return name;
        }
    }
}

} // namespace

void draw_views_group(const Context& context, Sliders& sliders) {
    Scene& scene = context.scene;
    const float half = split_width(2);
    if (button("Save Viewpoint", {half, 0})) {
        scene.viewpoints.push_back({unused_name(scene.viewpoints), context.model.view.camera});
    }
    tooltip("Remember where the camera is, to go back to or to fly through.");
    ImGui::SameLine();
    checkbox("Orthographic", &scene.orthographic);
    tooltip("Keep parallel lines parallel, from any side (O).");
    for (std::size_t i = 0; i < scene.viewpoints.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (draw_viewpoint(context, i)) {
            scene.viewpoints.erase(scene.viewpoints.begin() + static_cast<std::ptrdiff_t>(i));
        }
        ImGui::PopID();
    }

    const auto play_button = [&](const char* label, Motion motion, std::string_view help) {
        const bool playing = context.model.touring == motion;
        if (button(fmt::format("{}###{}", playing ? "Stop" : label, label).c_str(), {half, 0})) {
            context.actions.emplace_back(Play{playing ? Motion::Still : motion});
        }
        tooltip(help);
    };
    ImGui::BeginDisabled(scene.viewpoints.size() < 2);
    play_button("Play Flight", Motion::Flight, "Fly through the viewpoints. It needs two or more.");
    ImGui::EndDisabled();
    ImGui::SameLine();
    play_button("Play Turntable", Motion::Turntable,
                "Go round the middle of the picture, until you move the camera.");
    draw_duration(scene.picture, sliders);
}

void draw_duration(PictureSettings& picture, Sliders& sliders) {
    sliders.edit({.label = "Duration",
                  .ends = {1, 120},
                  .limits = kSecondsLimits,
                  .unit = " s",
                  .logarithmic = true,
                  .whole = true,
                  .help = "Of the flight, or of one turn."},
                 picture.seconds);
}

} // namespace relievo::ui
