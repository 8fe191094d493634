// The controls for one layer's style.
#include "layers/colour_scale.hpp"
#include "layers/layer_stack.hpp"
#include "scene/options/style_keys.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void paint_ramp(const ColourTable& table, ImVec2 low, ImVec2 high) {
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
                paint_ramp(colour_table(named.value), {high.x - dp(76), high.y - dp(18)},
                           {high.x - dp(6), high.y - dp(6)});
            }
        }
    }
    ImGui::EndCombo();
}

void draw_range(Layer& layer, const Dem& dem, Units units, Sliders& sliders) {
    const ColourScale scale = scale_of(layer, dem);
    const HeightRange heights = dem.pyramid->stats().range;
    const bool elevation = layer.kind == LayerKind::Tint;
    const Limits ends = elevation ? Limits{heights.low, std::max<double>(heights.high, scale.high)}
                                  : Limits{0, layer.kind == LayerKind::Slope ? 90.0 : 100.0};
    const float reset = dp(50);
    const float width =
        (ImGui::GetContentRegionAvail().x - reset - (2 * ImGui::GetStyle().ItemSpacing.x)) / 2;
    const double min_span = (ends.high - ends.low) / 1000;
    const Unit unit{elevation ? height_unit(dem, units).size
                              : 1}; // There is no room for a symbol. The legend names it.
    const auto draw_end = [&](const char* label, double value, std::string_view help) {
        const auto moved =
            sliders.draw({.label = label, .ends = ends, .limits = kLevelLimits, .help = help, .width = width},
                         value, unit);
        ImGui::SameLine();
        return moved;
    };
    std::optional<glm::dvec2>& range = layer.style.range;
    if (const auto low = draw_end("From", scale.low, "The value at the bottom of the ramp.")) {
        range = {*low, std::max(scale.high, *low + min_span)};
    }
    if (const auto high = draw_end("To", scale.high, "The value at the top of the ramp.")) {
        range = {std::min(scale.low, *high - min_span), *high};
    }
    ImGui::BeginDisabled(!range);
    if (button("Auto", {reset, 0})) {
        range.reset();
    }
    ImGui::EndDisabled();
    tooltip("Span the values, leaving out the outliers.");
}

/// `unit` is the size of the one that breaks are shown and typed in.
void draw_classes(Layer& stored, double unit, std::string& error) {
    Layer layer = stored;
    std::ranges::for_each(layer.style.classes.breaks,
                          [=](double& value) { value = std::round(value / unit * 1e6) / 1e6; });
    const StyleKey& key = find_style_key("classes", layer.kind);
    if (const auto typed = text_field("Classes", layer.style.classes == Classes() ? "" : key.get(layer),
                                      "Smooth, or as in 5 or 5,15,30")) {
        try {
            key.set(layer, trimmed(*typed).empty() ? "none" : *typed);
            stored.style.classes = layer.style.classes;
            std::ranges::for_each(stored.style.classes.breaks, [=](double& value) {
                value = std::clamp(value * unit, kLevelLimits.low, kLevelLimits.high);
            });
            error.clear();
        } catch (const UsageError&) {
            error = fmt::format("Type a count from 2 to {}, or rising breaks such as 5,15,30.", kMaxClasses);
        }
    }
    tooltip("A number of equal classes, or the values between them, in the unit of the legend.");
    caution(error);
}

void draw_materials(LayerStyle& style, const Dem& dem, Units units, Sliders& sliders) {
    choose("Preset", style.biome, kBiomes);
    const Materials materials = Materials::of(style, dem);
    if (const auto line = sliders.draw({.label = "Snow line",
                                        .ends = {materials.lowest, materials.lowest + (1.3 * materials.span)},
                                        .limits = kLevelLimits,
                                        .help = "Snow lies above this height, and lower in hollows."},
                                       materials.snow_line, height_unit(dem, units))) {
        style.snow_line = line;
    }
}

void draw_clay_colour(std::optional<glm::vec3>& colour) {
    glm::vec3 shown = colour.value_or(glm::vec3(kClay) / 255.0F);
    label_before("Colour");
    if (ImGui::ColorEdit3("##clay", &shown.r, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions)) {
        colour = shown;
    }
}

} // namespace

void draw_layer_style(const Context& context, Layer& layer, LayersPanel& panel, Sliders& sliders) {
    if (const std::string problem = problem_with(layer, context.model); !problem.empty()) {
        caution(problem);
        if (button("Try Again", {split_width(1), 0})) {
            context.actions.emplace_back(Reload{layer.image.files});
        }
    }
    LayerStyle& style = layer.style;
    style.label =
        text_field("Name", style.label, Layer{layer.kind, layer.image}.name()).value_or(style.label);
    choose("Blend", style.blend, kBlends);
    if (const auto percent = sliders.draw({.label = "Opacity",
                                           .ends = {0, 100},
                                           .limits = {0, 100},
                                           .unit = "%",
                                           .whole = true,
                                           .help = "How much of the layer shows."},
                                          100 * style.opacity)) {
        style.opacity = *percent / 100;
    }
    const Dem& dem = *context.model.terrain->dem;
    const Units units = context.scene.look.units;
    if (has_ramp(layer.kind)) {
        choose("Ramp", style.ramp, kRamps);
        draw_range(layer, dem, units, sliders);
        draw_classes(layer, layer.kind == LayerKind::Tint ? height_unit(dem, units).size : 1,
                     panel.classes_error);
    } else if (layer.kind == LayerKind::Materials) {
        draw_materials(style, dem, units, sliders);
    } else if (layer.kind == LayerKind::Clay) {
        draw_clay_colour(style.colour);
    }
    checkbox("Show in the legend", &style.legend);
}

} // namespace relievo::ui
