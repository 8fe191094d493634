#include "navigation/camera_moves.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

#include <glm/glm.hpp>

namespace relievo::ui {
namespace {

/// Where the page lies in the window.
struct PageOnScreen {
    const Page* page;
    glm::dvec2 corner;
    double scale;

    [[nodiscard]] ImVec2 to_window(glm::dvec2 point) const {
        return {static_cast<float>(corner.x + (point.x * scale)),
                static_cast<float>(corner.y + (point.y * scale))};
    }
    [[nodiscard]] glm::dvec2 mouse() const {
        return (glm::dvec2(ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y) - corner) / scale;
    }
};

struct Movable {
    const char* name;
    std::optional<glm::dvec2> PictureSettings::* place;
    Bounds box;
};

/// The uppermost first. A video's keys stay where they are.
std::vector<Movable> movables_of(const Context& context, const Page& page) {
    const PictureSettings& picture = context.scene.picture;
    const glm::dvec2 focus = picture.focus_at ? *picture.focus_at * page.areas.size : page.areas.map.centre();
    const bool focused = picture.depth_of_field > 0 && !context.model.picture_camera.orthographic();
    std::vector<Movable> all{
        {"focus", &PictureSettings::focus_at, focused ? Bounds{focus - 14.0, focus + 14.0} : Bounds()},
        {"north arrow", &PictureSettings::north_arrow_at, page.north_arrow},
        {"scale bar", &PictureSettings::scale_bar_at, page.scale_bar},
        {"page legend", &PictureSettings::legend_at, page.legend}};
    std::erase_if(all,
                  [&](const Movable& each) { return each.box.empty() || picture.motion != Motion::Still; });
    return all;
}

/// Returns whether the mouse is on one.
bool drag_keys(const Context& context, PictureSheet& state, const PageOnScreen& screen) {
    const bool hovered = ImGui::IsItemHovered();
    const bool pressed = ImGui::IsItemActivated();
    // The last move of a quick drag comes in the frame of its release.
    const bool holding = !pressed && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
    state.held = holding ? state.held : nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    bool found = false;
    for (const Movable& each : movables_of(context, *screen.page)) {
        const Bounds box = each.box.grown(glm::dvec2(5));
        name_rect(each.name, screen.to_window(box.low), screen.to_window(box.high));
        const bool under =
            holding ? state.held == each.place : hovered && !found && box.contains(screen.mouse());
        if (under && pressed) {
            state.held = each.place;
            state.grip = box.centre() - screen.mouse();
        }
        if (each.place == &PictureSettings::focus_at) {
            for (const auto& [colour, width] : {std::pair(kPanel, dp(4)), {under ? kText : kAccent, dp(2)}}) {
                list.AddCircle(screen.to_window(box.centre()), dp(9), colour, 0, width);
            }
        } else if (under) {
            list.AddRect(screen.to_window(box.low), screen.to_window(box.high), kAccent, dp(3), 0, dp(2));
        }
        found |= under;
    }
    const ImVec2 dragged = ImGui::GetMouseDragDelta();
    if (state.held != nullptr && (dragged.x != 0 || dragged.y != 0)) {
        context.scene.picture.*state.held = glm::clamp(
            glm::round(1000.0 * (screen.mouse() + state.grip) / screen.page->areas.size) / 1000.0, 0.0, 1.0);
    }
    return found;
}

/// As in the view: a drag orbits, or pans with another button or on a map, and the wheel zooms.
void steer_camera(const Context& context, PictureSheet& state, const PageOnScreen& screen) {
    const ImGuiIO& io = ImGui::GetIO();
    const TerrainCollider& collider = context.model.collider;
    const Bounds& map = screen.page->areas.map;
    const ViewState view{context.model.picture_camera, map.size()};
    const ScreenPoint cursor(screen.mouse() - map.low);
    const glm::dvec2 moved = glm::dvec2(io.MouseDelta.x, io.MouseDelta.y) / screen.scale;
    const bool on_map = ImGui::IsItemHovered() && map.contains(screen.mouse());

    if (const auto ground = on_map && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)
                                ? collider.hit(view.ray(cursor))
                                : std::nullopt) {
        const Georeference& place = context.model.terrain->dem->georeference;
        state.new_label = context.scene.text.labels.size();
        state.open_group = "Words";
        context.scene.text.labels.push_back(
            {place.to_map(to_cell(collider.placement.uv_at(*ground), place.size))});
    } else if (ImGui::IsItemActive() && moved != glm::dvec2(0) &&
               (!ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
                ImGui::IsMouseDragging(ImGuiMouseButton_Left))) {
        const glm::dvec3 middle = point_along(view.camera.axis(), collider);
        const bool orbits =
            ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift && !view.camera.is_map();
        context.actions.emplace_back(SetCamera{
            orbits ? orbited(view.camera, collider, middle, glm::dvec2(0.2, -0.2) * moved)
                   : panned(view.camera, collider, middle, view.ray(ScreenPoint(view.size / 2.0 + moved)))});
    } else if (on_map && io.MouseWheel != 0) {
        context.actions.emplace_back(SetCamera{zoomed(
            view.camera, collider, point_along(view.ray(cursor), collider), std::pow(0.92, io.MouseWheel))});
    }
}

void draw_page(const Context& context, PictureSheet& state, const ScreenRect& room) {
    const Page& page = context.model.page.shot->page;
    const glm::dvec2 fit = glm::dvec2(room.size.x, room.size.y) / page.areas.size;
    const double scale = std::min(fit.x, fit.y);
    const glm::dvec2 size = glm::round(page.areas.size * scale);
    const PageOnScreen screen{&page,
                              glm::round(glm::dvec2(room.origin.x, room.origin.y) +
                                         (glm::dvec2(room.size.x, room.size.y) - size) / 2.0),
                              scale};
    const ImVec2 low = screen.to_window({0, 0});
    const ImVec2 high = screen.to_window(size / scale);
    name_rect("page", low, high);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (page.paper.a == 0) { // The chequers that stand for nothing.
        list.AddRectFilled(low, high, IM_COL32(200, 200, 200, 255));
        for (const CellRect& square : blocks_of(full_rect(size), glm::ivec2(static_cast<int>(dp(16))))) {
            if ((square.begin.x + square.begin.y) / static_cast<int>(dp(16)) % 2 == 0) {
                list.AddRectFilled(screen.to_window(glm::dvec2(square.begin) / scale),
                                   screen.to_window(glm::dvec2(square.end) / scale),
                                   IM_COL32(230, 230, 230, 255));
            }
        }
    }
    list.AddImage(texture_id(context.model.page_texture), low, high);
    if (!drag_keys(context, state, screen)) {
        steer_camera(context, state, screen);
    }
}

} // namespace

void draw_page_preview(const Context& context, PictureSheet& state, ImVec2 size) {
    const PagePreview::Shown& shown = context.model.page;
    ImGui::BeginChild("preview", size, {},
                      ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                          ImGuiWindowFlags_NoScrollWithMouse);
    const ScreenRect room{ImGui::GetCursorScreenPos(), {size.x, size.y - ImGui::GetFrameHeightWithSpacing()}};
    state.preview_room = room.size;
    ImGui::InvisibleButton("##page", room.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (shown.picture && shown.error.empty()) {
        draw_page(context, state, room);
    }
    {
        const UseFont small(Font::Small);
        command_button(context, Command::HomeView, N_("Home"), dp(56), tr("Show all of the terrain."));
        ImGui::SameLine();
        command_button(context, Command::TopView, N_("Top"), dp(56), tr("A map, with north up."));
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        const glm::ivec2 pixels = context.scene.picture.effective().pixels();
        const bool too_large = std::max(pixels.x, pixels.y) > kResolutionLimits.high;
        const std::string usual =
            too_large ? tr("{} × {} pixels are too many", pixels.x, pixels.y)
                      : tr("{} × {} pixels. Drag and scroll to frame it.", pixels.x, pixels.y);
        const float width = ImGui::GetContentRegionAvail().x;
        text(shown.error.empty() ? usual.substr(0, text_width(usual) > width ? usual.find('.') : usual.size())
                                 : shortened(shown.error, width),
             shown.error.empty() && !too_large ? kDimText : kCaution);
    }
    ImGui::EndChild();
}

} // namespace relievo::ui
