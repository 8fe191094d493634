// The list of layers, with the uppermost first, and under it the style of the one that is selected.
#include "layers/layer_stack.hpp"
#include "scene/layers/layer_edits.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

constexpr float kRowHeight = 40;

void move_selected(Layers& layers, LayersPanel& panel, std::size_t to) {
    while (panel.selected != to) {
        const std::size_t next = panel.selected < to ? panel.selected + 1 : panel.selected - 1;
        std::swap(layers[std::exchange(panel.selected, next)], layers[next]);
    }
}

void draw_add_list(const Context& context, LayersPanel& panel, float width) {
    Layers& layers = context.scene.layers;
    ImGui::BeginDisabled(room_in(layers) == 0);
    ImGui::SetNextItemWidth(width);
    if (begin_choice("Add Layer", tr("Add Layer"))) {
        for (const auto& [label, command] : {std::pair(N_("Image or Data File…"), Command::OpenLayer),
                                             {N_("Vector File…"), Command::OpenOverlay}}) {
            if (selectable(label)) {
                context.actions.emplace_back(command);
            }
        }
        ImGui::Separator();
        for (const Named<LayerKind>& kind : kComputedLayers) {
            if (selectable(kind.label)) {
                LayerStyle& style = add_layer(layers, {.kind = kind.value}).style;
                if (kind.value == LayerKind::Hillshade &&
                    layers.size() > 1) { // It is to shade the others, not hide them.
                    style.blend = Blend::Multiply;
                    style.opacity = 0.5;
                }
                panel.selected = layers.size() - 1;
            }
        }
        ImGui::EndCombo();
    }
    ImGui::EndDisabled();
}

void draw_buttons(const Context& context, LayersPanel& panel) {
    Layers& layers = context.scene.layers;
    const float square = ImGui::GetFrameHeight() + dp(4);
    const float remove = dp(72);
    draw_add_list(context, panel,
                  ImGui::GetContentRegionAvail().x - (2 * square) - remove -
                      (3 * ImGui::GetStyle().ItemSpacing.x));
    const auto pressed = [](const char* label, float width, bool enabled, std::string_view help) {
        ImGui::SameLine();
        ImGui::BeginDisabled(!enabled);
        const bool clicked = button(label, {width, 0});
        ImGui::EndDisabled();
        tooltip(help);
        return clicked;
    };
    if (pressed("↑##Raise", square, panel.selected + 1 < layers.size(),
                tr("Raise the selected layer. You can also drag it."))) {
        move_selected(layers, panel, panel.selected + 1);
    }
    if (pressed("↓##Lower", square, panel.selected > 0,
                tr("Lower the selected layer. You can also drag it."))) {
        move_selected(layers, panel, panel.selected - 1);
    }
    if (pressed(tr("Remove"), remove, !layers.empty(),
                tr("Remove the selected layer. Ctrl+Z brings it back."))) {
        layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(panel.selected));
        panel.selected -= panel.selected > 0 ? 1 : 0;
    }
}

void paint_thumbnail(const Thumbnail& thumbnail, ImVec2 corner, float side, bool visible) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + side, corner.y + side}, ImGui::GetColorU32(ImGuiCol_MenuBarBg),
                       dp(3));
    if (thumbnail.texture != 0) {
        const glm::vec2 size = glm::round(glm::vec2(thumbnail.size) * side /
                                          static_cast<float>(std::max(thumbnail.size.x, thumbnail.size.y)));
        const glm::vec2 low = glm::vec2(corner.x, corner.y) + glm::floor((side - size) / 2.0F);
        list.AddImage(texture_id(thumbnail.texture), {low.x, low.y}, {low.x + size.x, low.y + size.y}, {0, 0},
                      {1, 1}, IM_COL32(255, 255, 255, visible ? 255 : 90));
    }
}

/// In a drag, the row that was pressed stays active after its layer has moved on, so only `selected` lights
/// one up.
bool row_button(bool selected, bool dragging, ImVec2 size) {
    const ImU32 colour = ImGui::GetColorU32(selected ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          selected || dragging ? colour : ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
    ImGui::PushStyleColor(ImGuiCol_Button, colour);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, colour);
    const bool pressed = button("##layer", size);
    ImGui::PopStyleColor(3);
    return pressed;
}

/// The line under a layer's name.
std::string summary_of(const Layer& layer, const Terrain& terrain) {
    const LoadedImage* image = terrain.image_of(layer);
    if (layer.is_image() && (image == nullptr || image->loading)) {
        return tr("Reading…");
    }
    if (image != nullptr && !image->opened.pixels) {
        return tr("It misses the DEM");
    }
    if (layer.is_vector()) {
        const auto features = terrain.vectors_of(layer.image.files.front()).value;
        return features ? features->summary() : tr("Reading…");
    }
    return fmt::format("{}, {:.0f}%",
                       tr(std::ranges::find(kBlends, layer.style.blend, &Named<Blend>::value)->label),
                       100 * layer.style.opacity);
}

void draw_row(const Context& context, LayersPanel& panel, std::size_t index) {
    const ViewModel& model = context.model;
    Layer& layer = context.scene.layers[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    const float height = dp(kRowHeight);
    ImGui::PushID(static_cast<int>(index));

    ImGui::SetCursorScreenPos({corner.x, corner.y + std::round((height - ImGui::GetFrameHeight()) / 2)});
    checkbox("##layer visible", &layer.visible);
    tooltip(tr("Show or hide it."));

    const ImVec2 start(ImGui::GetItemRectMax().x + dp(8), corner.y);
    ImGui::SetCursorScreenPos(start);
    const bool pressed = row_button(panel.selected == index, panel.dragging, {right - start.x, height});
    if (ImGui::IsItemClicked() || (pressed && has_keyboard_highlight())) {
        panel = {.selected = index, .dragging = ImGui::IsItemClicked()};
    }
    ImGui::PopID();

    paint_thumbnail(index < model.thumbnails.size() ? model.thumbnails[index] : Thumbnail(),
                    {start.x + dp(3), start.y + dp(3)}, height - dp(6), layer.visible);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (layer.is_vector()) {
        paint_vector_key(layer, context, {start.x + dp(9), start.y + height - dp(10)},
                         {start.x + height - dp(9), start.y + dp(10)});
    }
    const float left = start.x + height + dp(6);
    list.AddText({left, corner.y + dp(3)}, layer.visible ? kText : kDimText,
                 shortened(layer.name(), right - left - dp(6)).c_str());
    const UseFont small(Font::Small);
    const bool failed = !problem_with(layer, model).empty();
    const char* failure = layer.is_image() ? tr("It cannot be read") : tr("It cannot be shown");
    const ImU32 plain = panel.selected == index ? kText : kDimText;
    list.AddText({left, corner.y + dp(21)}, failed ? kCaution : plain,
                 failed ? failure
                        : shortened(summary_of(layer, *model.terrain), right - left - dp(6)).c_str());
    if (failed) {
        name_item("unreadable layer");
    }
}

void draw_list(const Context& context, LayersPanel& panel) {
    Layers& layers = context.scene.layers;
    const float gap = dp(4);
    panel.dragging &= ImGui::IsMouseDown(ImGuiMouseButton_Left) && !layers.empty();
    if (panel.dragging) { // The layer takes the row under the mouse, so the terrain shows each order on the
                          // way.
        const float row = (ImGui::GetMousePos().y - ImGui::GetCursorScreenPos().y) / (dp(kRowHeight) + gap);
        const auto last = static_cast<float>(layers.size() - 1);
        move_selected(layers, panel,
                      static_cast<std::size_t>(last - std::clamp(std::floor(row), 0.0F, last)));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});

    for (std::size_t index = layers.size(); index-- > 0;) {
        draw_row(context, panel, index);
    }
    ImGui::PopStyleVar();
    if (layers.empty()) {
        caption(tr("With no layers, the ground is plain clay. Add one, or drop an image on the window."));
    }
}

} // namespace

std::string problem_with(const Layer& layer, const ViewModel& model) {
    const LoadedImage* image = model.terrain != nullptr ? model.terrain->image_of(layer) : nullptr;
    if (image == nullptr) {
        return model.terrain != nullptr ? missing_source(layer, *model.terrain) : "";
    }
    const auto failure = std::ranges::find(model.read_failures, image->opened.pixels, &ReadFailure::image);
    return image->opened.pixels && failure != model.read_failures.end() ? failure->message : image->error;
}

void draw_layers_panel(const Context& context, const ScreenRect& area, LayersPanel& panel, Sliders& sliders) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(10)});
    const Pane pane("##layers panel", area, ImGuiWindowFlags_None);
    ImGui::PopStyleVar();
    if (std::exchange(panel.take_keyboard, false)) {
        highlight_first_item();
    }
    Layers& layers = context.scene.layers;
    panel.selected = std::min(panel.selected, std::max<std::size_t>(layers.size(), 1) - 1);

    draw_dock_title(context, tr("Layers"), Command::ToggleLayers);
    draw_buttons(context, panel);
    draw_list(context, panel);
    if (!layers.empty()) {
        heading(tr("STYLE"));
        ImGui::PushID(static_cast<int>(panel.selected)); // A name that is being typed stays with its layer.
        draw_layer_style(context, layers[panel.selected], panel, sliders);
        ImGui::PopID();
    }
    heading(tr("ALL LAYERS"));
    draw_lighting(context.scene.look, sliders);
}

} // namespace relievo::ui
