#include "core/round_step.hpp"
#include "layers/surface_marks.hpp"
#include "scene/layers/presets.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {

void draw_contours(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    const Terrain& terrain = *context.model.terrain;
    look.contours =
        switch_before_slider("##contours", look.contours, tr("Contour lines. Every fifth is heavier."));
    const double automatic = *contour_interval(*terrain.dem, {.contours = true, .units = look.units});
    const Unit unit = height_unit(*terrain.dem, look.units);
    const Limits ends{automatic / 10, automatic * 10};
    if (const auto interval = sliders.draw({.label = N_("Contours"),
                                            .ends = ends,
                                            .limits = kIntervalLimits,
                                            .logarithmic = true,
                                            .muted = !look.contours,
                                            .help = tr("The height from one line to the next.")},
                                           look.contour_interval.value_or(automatic), unit)) {
        look.contours = true;
        look.contour_interval = ImGui::IsMouseDown(ImGuiMouseButton_Left)
                                    ? unit.size * round_step(1.45 * *interval / unit.size)
                                    : *interval;
    }
}

void draw_lighting(Look& look, Sliders& sliders) {
    edit_fraction(sliders, look.lighting, N_("Lighting"),
                  tr("From the layers' own colours, which match the legend, to full sun and sky."));
}

void draw_look_buttons(const Context& context) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(3), ImGui::GetStyle().ItemSpacing.y});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(6)});
    const UseFont small(Font::Small);
    float padding = split_width(kPresets.size());
    std::ranges::for_each(kPresets, [&](const Named<Preset>& preset) {
        padding -= text_width(tr(preset.label)) / kPresets.size();
    });
    for (const Named<Preset>& preset : kPresets) {
        if (toggle_button(preset.label, has_preset(context.scene, preset.value),
                          text_width(tr(preset.label)) + padding)) {
            apply_preset(context.scene, preset.value);
        }
        if (&preset != &kPresets.back()) {
            ImGui::SameLine();
        }
    }
    ImGui::PopStyleVar(2);
}

void draw_surface_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    command_button(context, Command::ToggleLayers, N_("Colour by Layers…"), split_width(1),
                   tr("Images, elevation, hillshade, slope and more (F7)."));
    draw_contours(context, sliders);
    draw_lighting(look, sliders);
    if (look.lighting > 0) {
        const float half = split_width(2);
        sliders.edit({.label = N_("Metallic"),
                      .ends = kFractionLimits,
                      .limits = kFractionLimits,
                      .help = tr("From ground to bare metal."),
                      .width = half - dp(12)},
                     look.metallic);
        ImGui::SameLine();
        edit_fraction(sliders, look.smoothness, N_("Smoothness"), tr("From matte to polished."));
        checkbox(N_("Ground detail (invented)"), &look.ground_detail);
        tooltip(
            tr("Fine shading below the cell size, seen only from close by. It is no part of the data, and "
               "of no measurement or export."));
    }
}

void draw_light_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    draw_sun_controls(context, sliders);
    edit_fraction(sliders, look.occlusion, N_("Occlusion"),
                  tr("How much hollows darken for the sky that they cannot see."), look.lighting == 0);

    const float second_column = ImGui::GetCursorPosX() + dp(104);
    checkbox(N_("Shadows"), &look.shadows, second_column - dp(16));
    ImGui::SameLine(second_column);
    sliders.edit({.label = N_("Softness"),
                  .ends = kSoftnessLimits,
                  .limits = kSoftnessLimits,
                  .unit = "°",
                  .muted = !look.shadows || look.lighting == 0,
                  .help = tr("How wide the sun is. The real one is 0.5°.")},
                 look.shadow_softness);
    bool sky = !look.background;
    checkbox(N_("Sky"), &sky, second_column - dp(16));
    tooltip(tr("A sky that follows the sun, or else a plain colour."));
    ImGui::SameLine(second_column);
    if (sky) {
        look.background.reset();
        edit_fraction(sliders, look.haze, N_("Haze"), tr("How much the distance fades."));
        return;
    }
    look.background = look.background.value_or(glm::vec3(1));
    ImGui::ColorEdit3(tr("Background"), &look.background->r,
                      ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions);
}

void draw_water_level(const Context& context, Sliders& sliders, const char* label) {
    Look& look = context.scene.look;
    const Dem& dem = *context.model.terrain->dem;
    const HeightRange range = dem.pyramid->stats().range;
    const bool measured = dem.kind == HeightKind::Measured;
    const double natural = measured && range.low <= 0 && range.high > 0 ? 0 : range.low + (range.span() / 5);
    look.water_level = optional_slider(sliders,
                                       {.label = label,
                                        .ends = {range.low, range.low + std::max(range.span(), 1e-3)},
                                        .limits = kLevelLimits,
                                        .help = tr("Fill the terrain with water to this height.")},
                                       look.water_level, natural, height_unit(dem, look.units));
}

void draw_model_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    draw_water_level(context, sliders, N_("Water level"));
    look.base = switch_before_slider("##base", look.base, tr("Side walls, and a shadow on the floor."));
    sliders.edit({.label = N_("Base"),
                  .ends = {0, 20},
                  .limits = kThicknessLimits,
                  .unit = "%",
                  .muted = !look.base,
                  .help = tr("Its thickness under the lowest point, as a percentage of the longer side.")},
                 look.base_thickness);
}

} // namespace relievo::ui
