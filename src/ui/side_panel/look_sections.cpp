#include "layers/style.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void edit_fraction(Sliders& sliders, double& value, const char* label, std::string_view help,
                   bool muted = false) {
    sliders.edit(
        {.label = label, .ends = kFractionLimits, .limits = kFractionLimits, .muted = muted, .help = help},
        value);
}

void paint_swatch(const ColourTable& table, ImVec2 low, ImVec2 high) {
    constexpr int kSteps = 32;
    for (int i = 0; i < kSteps; ++i) {
        const auto x = [&](int step) { return std::lerp(low.x, high.x, static_cast<float>(step) / kSteps); };
        ImGui::GetWindowDrawList()->AddRectFilled({x(i), low.y}, {x(i + 1), high.y},
                                                  packed(table.at((i + 0.5) / kSteps)));
    }
}

template <class Value, std::size_t Count>
void choose(const char* label, Value& value, const std::array<Named<Value>, Count>& names) {
    label_before(label);
    if (!begin_choice(label, std::ranges::find(names, value, &Named<Value>::value)->label)) {
        return;
    }
    for (const Named<Value>& named : names) {
        value = selectable(named.label, named.value == value) ? named.value : value;
        if constexpr (std::is_same_v<Value, Ramp>) {
            if (const ImVec2 high = ImGui::GetItemRectMax(); named.value != Ramp::Auto) {
                paint_swatch(colour_table(named.value), {high.x - dp(76), high.y - dp(18)},
                             {high.x - dp(6), high.y - dp(6)});
            }
        }
    }
    ImGui::EndCombo();
}

void draw_ramp(const Context& context, const Style& style, Sliders& sliders) {
    Look& look = context.scene.look;
    const Dem& dem = *context.model.terrain->dem;
    choose("Ramp", look.ramp, kRamps);
    const HeightRange heights = dem.pyramid->stats().range;
    const Limits ends = is_lit(style.mode)
                            ? Limits{heights.low, std::max<double>(heights.high, style.scale.high)}
                            : Limits{0, style.mode == SurfaceMode::Slope ? 90.0 : 100.0};
    const float reset = dp(50);
    const float width =
        (ImGui::GetContentRegionAvail().x - reset - (2 * ImGui::GetStyle().ItemSpacing.x)) / 2;
    const double min_span = (ends.high - ends.low) / 1000;
    // There is no room for a symbol. The legend names the unit.
    const Unit unit{is_lit(style.mode) ? height_unit(dem, look.units).size : 1};
    const auto draw_end = [&](const char* label, double value, std::string_view help) {
        const auto moved =
            sliders.draw({.label = label, .ends = ends, .limits = kLevelLimits, .help = help, .width = width},
                         value, unit);
        ImGui::SameLine();
        return moved;
    };
    if (const auto low = draw_end("From", style.scale.low, "The value at the bottom of the ramp.")) {
        look.ramp_range = {*low, std::max(style.scale.high, *low + min_span)};
    }
    if (const auto high = draw_end("To", style.scale.high, "The value at the top of the ramp.")) {
        look.ramp_range = {std::min(style.scale.low, *high - min_span), *high};
    }
    ImGui::BeginDisabled(!look.ramp_range);
    if (button("Auto", {reset, 0})) {
        look.ramp_range.reset();
    }
    ImGui::EndDisabled();
    tooltip("Span the values, leaving out the outliers.");
}

void draw_contours(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    const Terrain& terrain = *context.model.terrain;
    look.contours =
        switch_before_slider("##contours", look.contours, "Contour lines. Every fifth is heavier.");
    const double automatic = *style_of(terrain, {.contours = true, .units = look.units}).contour_interval;
    const Unit unit = height_unit(*terrain.dem, look.units);
    const Limits ends{automatic / 10, automatic * 10};
    if (const auto interval = sliders.draw({.label = "Contours",
                                            .ends = ends,
                                            .limits = kIntervalLimits,
                                            .logarithmic = true,
                                            .muted = !look.contours,
                                            .help = "The height from one line to the next."},
                                           look.contour_interval.value_or(automatic), unit)) {
        look.contours = true;
        look.contour_interval = ImGui::IsMouseDown(ImGuiMouseButton_Left)
                                    ? unit.size * round_step(1.45 * *interval / unit.size)
                                    : *interval;
    }
}

} // namespace

void draw_look_buttons(const Context& context) {
    Look& look = context.scene.look;
    heading("LOOK");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(4), ImGui::GetStyle().ItemSpacing.y});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(6)});
    const UseFont small(Font::Small);
    const float width = split_width(kLooks.size());
    for (const Named<Look>& preset : kLooks) {
        const Look restyle = restyled(look, preset.value);
        look = toggle_button(preset.label, look == restyle, width) ? restyle : look;
        if (&preset != &kLooks.back()) {
            ImGui::SameLine();
        }
    }
    ImGui::PopStyleVar(2);
}

void draw_surface_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    const SurfaceMode before = look.mode;
    choose("Colour by", look.mode, kSurfaceModes);
    if (look.mode != before && (!is_lit(look.mode) || !is_lit(before))) {
        look.ramp_range.reset(); // It was in another unit.
    }
    const Style style = style_of(*context.model.terrain, look);
    if (style.mode == SurfaceMode::Texture) {
        edit_fraction(sliders, look.texture_opacity, "Texture opacity",
                      "Fades the texture into the elevation tint.");
    }
    if (style.mode == SurfaceMode::Tint || style.mode == SurfaceMode::Slope ||
        style.mode == SurfaceMode::SkyView ||
        (style.mode == SurfaceMode::Texture && look.texture_opacity < 1)) {
        draw_ramp(context, style, sliders);
    }
    draw_contours(context, sliders);
    if (is_lit(look.mode)) {
        const float half = split_width(2);
        sliders.edit({.label = "Metallic",
                      .ends = kFractionLimits,
                      .limits = kFractionLimits,
                      .help = "From ground to bare metal.",
                      .width = half - dp(12)},
                     look.metallic);
        ImGui::SameLine();
        edit_fraction(sliders, look.smoothness, "Smoothness", "From matte to polished.");
    }
}

void draw_light_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    draw_sun_dial(look, context.model.camera.heading,
                  (3 * ImGui::GetFrameHeightWithSpacing()) - ImGui::GetStyle().ItemSpacing.y);
    ImGui::SameLine();
    ImGui::BeginGroup();
    sliders.edit({.label = "Azimuth",
                  .ends = {0, 360},
                  .limits = kAzimuthLimits,
                  .unit = "°",
                  .whole = true,
                  .help = "Where the sun stands, clockwise from north."},
                 look.sun_azimuth);
    look.sun_azimuth += look.sun_azimuth < 0 ? 360 : 0;
    sliders.edit({.label = "Altitude",
                  .ends = kAltitudeLimits,
                  .limits = kAltitudeLimits,
                  .unit = "°",
                  .whole = true,
                  .help = "How high the sun stands above the horizon."},
                 look.sun_altitude);
    edit_fraction(sliders, look.occlusion, "Occlusion",
                  "How much hollows darken for the sky that they cannot see.", !is_lit(look.mode));
    ImGui::EndGroup();

    look.shadows = switch_before_slider("##shadows", look.shadows, "Cast shadows.");
    sliders.edit({.label = "Shadow softness",
                  .ends = kSoftnessLimits,
                  .limits = kSoftnessLimits,
                  .unit = "°",
                  .muted = !look.shadows || !is_lit(look.mode),
                  .help = "How wide the sun is. The real one is 0.5°."},
                 look.shadow_softness);
    const bool sky = switch_before_slider("##sky", !look.background,
                                          "A sky that follows the sun, or else a plain colour.");
    if (sky) {
        look.background.reset();
        edit_fraction(sliders, look.haze, "Sky and haze", "How much the distance fades.");
        return;
    }
    look.background = look.background.value_or(glm::vec3(1));
    ImGui::ColorEdit3("Plain background", &look.background->r,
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
                                        .help = "Fill the terrain with water to this height."},
                                       look.water_level, natural, height_unit(dem, look.units));
}

void draw_model_group(const Context& context, Sliders& sliders) {
    Look& look = context.scene.look;
    draw_water_level(context, sliders, "Water level");
    look.base = switch_before_slider("##base", look.base, "Side walls, and a shadow on the floor.");
    sliders.edit({.label = "Base",
                  .ends = {0, 20},
                  .limits = kThicknessLimits,
                  .unit = "%",
                  .muted = !look.base,
                  .help = "Its thickness under the lowest point, as a share of the longer side."},
                 look.base_thickness);
}

} // namespace relievo::ui
