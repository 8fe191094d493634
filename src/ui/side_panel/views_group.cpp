#include "ui/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {
namespace {

std::string unused_name(const std::vector<NamedView>& views) {
    for (std::size_t number = views.size() + 1;; ++number) {
        if (std::string name = fmt::format("View {}", number);
            std::ranges::count(views, name, &NamedView::name) == 0) {
            return name;
        }
    }
}

void draw_times(NamedView& view, bool first, Sliders& sliders) {
    if (!first) {
        view.seconds =
            optional_slider(sliders,
                            {.label = N_("Fly here in"),
                             .ends = {0.5, 60},
                             .limits = kSecondsLimits,
                             .logarithmic = true,
                             .help = tr("Give this leg a time of its own. The others share the rest "
                                        "of the duration, at an even speed.")},
                            view.seconds, 3, {1, " s"});
    }
    sliders.edit({.label = N_("Hold for"),
                  .ends = {0, 10},
                  .limits = kHoldLimits,
                  .unit = " s",
                  .help = tr("How long the flight stays here.")},
                 view.hold);
}

/// It may change the list, so it comes last in a row.
void draw_viewpoint_menu(const Context& context, std::size_t index, Sliders& sliders) {
    std::vector<NamedView>& views = context.scene.viewpoints;
    const auto view = views.begin() + static_cast<std::ptrdiff_t>(index);
    ImGui::Dummy({dp(230), 0});
    draw_times(*view, index == 0, sliders);
    ImGui::Separator();
    const auto chosen = [](const char* label, bool enabled = true) {
        ImGui::BeginDisabled(!enabled);
        const bool clicked = selectable(label);
        ImGui::EndDisabled();
        return clicked;
    };
    const bool update = chosen(N_("Update to This View"));
    const bool insert = chosen(N_("Insert This View Before"));
    const bool up = chosen(N_("Move Up"), index > 0);
    const bool down = chosen(N_("Move Down"), index + 1 < views.size());
    if (chosen(N_("Remove"))) {
        views.erase(view);
    } else if (update) {
        view->viewpoint = context.model.view.camera;
    } else if (insert) {
        views.insert(view, {unused_name(views), context.model.view.camera});
    } else if (up || down) {
        std::iter_swap(view, up ? view - 1 : view + 1);
    }
}

void draw_viewpoint(const Context& context, std::size_t index, Sliders& sliders) {
    NamedView& view = context.scene.viewpoints[index];
    if (button(N_("Go"), {dp(40), 0})) {
        context.actions.emplace_back(GoTo{index});
    }
    ImGui::SameLine();
    std::array<char, 128> name{};
    view.name.copy(name.data(), name.size() - 1);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - dp(56) - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::InputText("##name", name.data(), name.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        view.name = name.data();
    }
    tooltip(tr("Click to rename it."));
    ImGui::SameLine();
    if (toggle_button(N_("Edit…"), view.seconds || view.hold > 0, dp(56))) {
        ImGui::OpenPopup("##viewpoint");
    }
    tooltip(tr("Its times and its place in the flight. It is lit if the viewpoint has times of its own."));
    if (ImGui::BeginPopup("##viewpoint")) {
        draw_viewpoint_menu(context, index, sliders);
        ImGui::EndPopup();
    }
}

void draw_tour_controls(const Context& context, Sliders& sliders) {
    const bool flight = context.scene.viewpoints.size() > 1;
    const auto play_button = [&](const char* label, Motion motion, float width, std::string_view help) {
        const bool playing = context.model.touring == motion;
        if (button(fmt::format("{}###{}", playing ? tr("Stop") : tr(label), label).c_str(), {width, 0})) {
            context.actions.emplace_back(Play{playing ? Motion::Still : motion});
        }
        tooltip(help);
        ImGui::SameLine();
    };
    play_button(N_("Turntable"), Motion::Turntable, dp(86),
                tr("Go round the middle of the picture, until you move the camera."));
    ImGui::BeginDisabled(!flight);
    play_button(N_("Play"), Motion::Flight, dp(66), tr("Fly through the viewpoints. It needs two or more."));
    ImGui::EndDisabled();
    command_button(context, Command::SaveVideo, N_("Save Video…"), split_width(1),
                   tr("Of the flight, or else of a turntable."));
    if (!flight) {
        return;
    }
    const double seconds = flight_seconds(context.scene.viewpoints, context.scene.picture.seconds);
    if (const auto time = sliders.draw({.label = N_("Time"),
                                        .ends = {0, seconds},
                                        .limits = {0, seconds},
                                        .unit = " s",
                                        .help = tr("Drag to any moment of the flight.")},
                                       context.model.tour_position * seconds)) {
        context.actions.emplace_back(Seek{*time / seconds});
    }
}

} // namespace

void draw_views_group(const Context& context, Sliders& sliders) {
    Scene& scene = context.scene;
    if (button(N_("Save Viewpoint"), {split_width(2), 0})) {
        scene.viewpoints.push_back({unused_name(scene.viewpoints), context.model.view.camera});
    }
    tooltip(tr("Remember where the camera is, to go back to or to fly through."));
    ImGui::SameLine();
    checkbox(N_("Orthographic"), &scene.projection.orthographic);
    tooltip(tr("Keep parallel lines parallel, from any side (O)."));
    scene.projection.fov = optional_slider(
        sliders,
        {.label = N_("Field of view"),
         .ends = {15, 90},
         .limits = kFovLimits,
         .whole = true,
         .help = tr("Fix the lens. Otherwise it is long far from the terrain, and wide near the ground.")},
        scene.projection.fov, std::round(context.model.view.camera.fov), {1, "°"});

    for (std::size_t i = 0; i < scene.viewpoints.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        draw_viewpoint(context, i, sliders);
        ImGui::PopID();
    }
    draw_tour_controls(context, sliders);
    draw_duration(scene, true, sliders);
}

void draw_duration(Scene& scene, bool flight, Sliders& sliders) {
    sliders.edit({.label = N_("Duration"),
                  .ends = {1, 120},
                  .limits = kSecondsLimits,
                  .unit = " s",
                  .logarithmic = true,
                  .whole = true,
                  .help = tr("Of the flight, of one turn, or of the day.")},
                 scene.picture.seconds);
    if (const double seconds = flight_seconds(scene.viewpoints, scene.picture.seconds);
        flight && seconds != scene.picture.seconds) {
        caption(tr("Holds and timed legs make the flight {:g} s", seconds));
    }
}

} // namespace relievo::ui
