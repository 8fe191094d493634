// The controls for one layer's style.
#include "layers/layer_stack.hpp"
#include "layers/quantity.hpp"
#include "scene/options/style_keys.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {
namespace {

/// Returns the fraction if it has just been changed.
std::optional<double> draw_percent(Sliders& sliders, const char* label, std::string_view help,
                                   double fraction) {
    const auto percent = sliders.draw(
        {.label = label, .ends = {0, 100}, .limits = {0, 100}, .unit = "%", .whole = true, .help = help},
        100 * fraction);
    return percent ? std::optional(*percent / 100) : std::nullopt;
}

void paint_ramp(const ColourTable& table, ImVec2 low, ImVec2 high) {
    constexpr int kSteps = 32;
    for (int i = 0; i < kSteps; ++i) {
        const auto x = [&](int step) { return std::lerp(low.x, high.x, static_cast<float>(step) / kSteps); };
        ImGui::GetWindowDrawList()->AddRectFilled({x(i), low.y}, {x(i + 1), high.y},
                                                  packed(table.at((i + 0.5) / kSteps)));
    }
}

void draw_ramps(Ramp& ramp) {
    choose(N_("Ramp"), ramp, kRamps, [](Ramp each) {
        if (const ImVec2 high = ImGui::GetItemRectMax(); each != Ramp::Auto) {
            paint_ramp(colour_table(each), {high.x - dp(76), high.y - dp(18)},
                       {high.x - dp(6), high.y - dp(6)});
        }
    });
}

void draw_range(Layer& layer, const Quantity& quantity, Sliders& sliders) {
    const ColourScale& scale = quantity.scale;
    const Limits ends{
        quantity.extremes.low,
        std::max(quantity.extremes.high, layer.style.range ? quantity.extremes.low + 1e-6 : scale.high)};
    const float reset = dp(50);
    const float width =
        (ImGui::GetContentRegionAvail().x - reset - (2 * ImGui::GetStyle().ItemSpacing.x)) / 2;
    const double min_span = (ends.high - ends.low) / 1000;
    const Unit unit{quantity.unit_size}; // There is no room for a symbol. The legend names it.
    const auto draw_end = [&](const char* label, double value, std::string_view help) {
        const auto moved =
            sliders.draw({.label = label, .ends = ends, .limits = kLevelLimits, .help = help, .width = width},
                         value, unit);
        ImGui::SameLine();
        return moved;
    };
    std::optional<glm::dvec2>& range = layer.style.range;
    if (const auto low = draw_end(N_("From"), scale.low, tr("The value at the bottom of the ramp."))) {
        range = {*low, std::max(scale.high, *low + min_span)};
    }
    if (const auto high = draw_end(N_("To"), scale.high, tr("The value at the top of the ramp."))) {
        range = {std::min(scale.low, *high - min_span), *high};
    }
    ImGui::BeginDisabled(!range);
    if (button(N_("Auto"), {reset, 0})) {
        range.reset();
    }
    ImGui::EndDisabled();
    tooltip(tr("Span the values, leaving out the outliers."));
}

/// `unit` is the size of the one that breaks are shown and typed in.
void draw_classes(Layer& stored, double unit, std::string& error) {
    Layer layer = stored;
    std::ranges::for_each(layer.style.classes.breaks,
                          [=](double& value) { value = std::round(value / unit * 1e6) / 1e6; });
    const StyleKey& key = find_style_key("classes");
    if (const auto typed = text_field(N_("Classes"), layer.style.classes == Classes() ? "" : key.get(layer),
                                      tr("Smooth, or as in 5 or 5,15,30"))) {
        try {
            key.set(layer, trimmed(*typed).empty() ? "none" : *typed);
            stored.style.classes = layer.style.classes;
            std::ranges::for_each(stored.style.classes.breaks, [=](double& value) {
                value = std::clamp(value * unit, kLevelLimits.low, kLevelLimits.high);
            });
            error.clear();
        } catch (const UsageError&) {
            error = tr("Type a count from 2 to {}, or rising breaks such as 5,15,30.", kMaxClasses);
        }
    }
    tooltip(tr("A number of equal classes, or the values between them, in the unit of the legend."));
    caution(error);
}

void draw_materials(LayerStyle& style, const Dem& dem, Units units, Sliders& sliders) {
    choose(N_("Preset"), style.biome, kBiomes);
    const Materials materials = Materials::of(style, dem);
    if (const auto line = sliders.draw({.label = N_("Snow line"),
                                        .ends = {materials.lowest, materials.lowest + (1.3 * materials.span)},
                                        .limits = kLevelLimits,
                                        .help = tr("Snow lies above this height, and lower in hollows.")},
                                       materials.snow_line, height_unit(dem, units))) {
        style.snow_line = line;
    }
}

/// `usual` is what shows while there is none.
void draw_colour(std::optional<glm::vec3>& colour, Rgba usual) {
    glm::vec3 shown = colour.value_or(glm::vec3(usual) / 255.0F);
    label_before(tr("Colour"));
    if (ImGui::ColorEdit3("##colour", &shown.r,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions)) {
        colour = shown;
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!colour);
    if (button(N_("Reset"))) {
        colour.reset();
    }
    ImGui::EndDisabled();
}

/// Ends a list with the fields, and returns the one that is clicked.
const Field* choose_field(const Features& features) {
    const Field* chosen = nullptr;
    for (const Field& field : features.fields) {
        chosen = text_row(&field, shortened(field.name, dp(200))) ? &field : chosen;
    }
    ImGui::EndCombo();
    return chosen;
}

void draw_fields(LayerStyle& style, const Features& features) {
    label_before(tr("Colour by"));
    if (begin_choice("Colour by", style.colour_by.empty() ? tr("Nothing") : style.colour_by)) {
        const bool none = selectable(N_("Nothing"));
        if (const Field* field = choose_field(features); none || field != nullptr) {
            style.colour_by = none ? "" : field->name;
            style.range.reset();
            style.classes = {};
        }
    }
    label_before(tr("Labels"));
    if (begin_choice("Labels",
                     style.labels == "" ? tr("None") : style.labels.value_or(tr("Names of points")))) {
        style.labels = selectable(N_("Names of points")) ? std::nullopt : style.labels;
        style.labels = selectable(N_("None")) ? "" : style.labels;
        if (const Field* field = choose_field(features)) {
            style.labels = field->name;
        }
    }
}

void draw_vectors(LayerStyle& style, const VectorPaint& paint, Sliders& sliders) {
    if (paint.by == nullptr) {
        draw_colour(style.colour, paint.stroke_of(0));
    }
    if (const auto width = sliders.draw({.label = N_("Width"),
                                         .ends = {0, 10},
                                         .limits = kWidthLimits,
                                         .unit = " px",
                                         .help = tr("Of the lines and the dots.")},
                                        paint.width_of(0))) {
        style.width = width;
    }
    if (paint.features->has_polygons) {
        const auto fill = draw_percent(sliders, N_("Fill"), tr("How much the polygons cover the ground."),
                                       std::round(paint.fill_of(0).a / 2.55) / 100);
        style.fill = fill ? fill : style.fill;
    }
    draw_fields(style, *paint.features);
}

/// Only for a raster of one band, which is what has the choice.
void draw_content(TextureImport& import, const LoadedImage& image) {
    constexpr auto kContents =
        std::to_array<Named<RasterContent>>({{RasterContent::Picture, "", N_("A picture")},
                                             {RasterContent::Values, "", N_("Values")},
                                             {RasterContent::Classes, "", N_("Classes")}});
    const auto data = image.data();
    if (!data && !import.content && (image.mean.r != image.mean.g || image.mean.g != image.mean.b)) {
        return;
    }
    const RasterContent of_data =
        data && data->has_classes() ? RasterContent::Classes : RasterContent::Values;
    const RasterContent shown = data ? of_data : RasterContent::Picture;
    RasterContent chosen = shown;
    choose(N_("Show as"), chosen, kContents);
    import.content = chosen != shown ? chosen : import.content;
}

} // namespace

void draw_layer_style(const Context& context, Layer& layer, LayersPanel& panel, Sliders& sliders) {
    if (const std::string problem = problem_with(layer, context.model); !problem.empty()) {
        caution(problem);
        if (!layer.is_computed() && button(N_("Try Again"), {split_width(1), 0})) {
            context.actions.emplace_back(Reload{layer.image.files});
        }
    }
    LayerStyle& style = layer.style;
    style.label =
        text_field(N_("Name"), style.label, shortened(Layer{layer.kind, layer.image}.name(), dp(260)))
            .value_or(style.label);
    choose(N_("Blend"), style.blend, kBlends);
    style.opacity = draw_percent(sliders, N_("Opacity"), tr("How much of the layer shows."), style.opacity)
                        .value_or(style.opacity);
    const Terrain& terrain = *context.model.terrain;
    const Scene& scene = context.scene;
    if (const LoadedImage* image = terrain.image_of(layer); image != nullptr && !layer.image.files.empty()) {
        draw_content(layer.image.import, *image);
    } else if (layer.kind == LayerKind::Materials) {
        draw_materials(style, *terrain.dem, scene.look.units, sliders);
    } else if (layer.kind == LayerKind::Clay) {
        draw_colour(style.colour, kClay);
    } else if (layer.kind == LayerKind::SunHours) {
        caption(tr("Real sun, under Light, sets the day."));
    } else if (const auto paint = layer.is_vector()
                                      ? VectorPaint::of(layer, terrain, vectors_under(layer, scene.layers))
                                      : std::nullopt) {
        draw_vectors(style, *paint, sliders);
    }
    if (const auto quantity =
            has_ramp(layer.kind) ? quantity_of(layer, terrain, scene.look, scene.comparison) : std::nullopt) {
        draw_ramps(style.ramp);
        draw_range(layer, *quantity, sliders);
        draw_classes(layer, quantity->unit_size, panel.classes_error);
    }
    checkbox(N_("Show in the legend"), &style.legend);
}

} // namespace relievo::ui
