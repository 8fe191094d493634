#include "ui/sheets/area_map.hpp"

#include "geo/area.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

namespace relievo::ui {
namespace {

constexpr double kLargestScale = 1 << 26; ///< About half a metre to a pixel.
constexpr ImU32 kBareMap = IM_COL32(44, 50, 58, 255);
constexpr ImU32 kVeil = IM_COL32(15, 18, 22, 110);

ImGuiMouseCursor cursor_for(glm::bvec2 low, glm::bvec2 high) {
    const glm::bvec2 sizing = glm::notEqual(low, high);
    if (glm::all(sizing)) {
        return low.x == low.y ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_ResizeNESW;
    }
    if (glm::any(sizing)) {
        return sizing.x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS;
    }
    return low.x ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_Arrow;
}

} // namespace

Bounds AreaMap::part() const {
    return Bounds{centre_, centre_}.grown(size_ / scale_ / 2.0);
}

ImVec2 AreaMap::on_screen(glm::dvec2 position) const {
    const glm::vec2 at = glm::round(corner_ + (position - part().low) * scale_);
    return {at.x, at.y};
}

glm::dvec2 AreaMap::mouse() const {
    const ImVec2 at = ImGui::GetIO().MousePos;
    return part().low + (glm::dvec2(at.x, at.y) - corner_) / scale_;
}

AreaMap::Grip AreaMap::grip_on(const Bounds& box) const {
    const glm::dvec2 reach(dp(7) / scale_);
    if (!box.grown(reach).contains(mouse())) {
        return {};
    }
    const glm::bvec2 low = glm::lessThan(mouse(), glm::min(box.low + reach, box.centre()));
    const glm::bvec2 high = glm::greaterThan(mouse(), glm::max(box.high - reach, box.centre()));
    return glm::any(low) || glm::any(high) ? Grip{low, high} : Grip{glm::bvec2(true), glm::bvec2(true)};
}

Bounds AreaMap::follow_mouse(Bounds box) {
    if (ImGui::IsItemActivated()) {
        grip_ = grip_on(box);
        gripped_ = box;
        grip_at_ = mouse();
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        const Grip shown = ImGui::IsItemActive() ? grip_ : grip_on(box);
        ImGui::SetMouseCursor(cursor_for(shown.low, shown.high));
    }
    if (const float notches = ImGui::GetIO().MouseWheel;
        ImGui::IsItemHovered() && !ImGui::IsItemActive() && notches != 0) {
        const glm::dvec2 fixed = mouse();
        scale_ = std::clamp(scale_ * std::exp2(notches / 2), std::max(size_.x, size_.y), kLargestScale);
        centre_ += fixed - mouse();
    }
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, dp(2))) {
        return box;
    }
    if (!glm::any(grip_.low) && !glm::any(grip_.high)) {
        centre_ += grip_at_ - mouse();
        return box;
    }
    glm::dvec2 moved = glm::clamp(mouse(), part().low, part().high) - grip_at_;
    if (glm::all(grip_.low) && glm::all(grip_.high)) {
        moved.y = std::max(-gripped_.low.y, std::min(moved.y, 1 - gripped_.high.y));
        return {gripped_.low + moved, gripped_.high + moved};
    }
    const double least = dp(12) / scale_;
    return {glm::mix(gripped_.low, glm::min(gripped_.low + moved, gripped_.high - least), grip_.low),
            glm::mix(gripped_.high, glm::max(gripped_.high + moved, gripped_.low + least), grip_.high)};
}

void AreaMap::keep_on_earth() {
    scale_ = std::clamp(scale_, std::max(size_.x, size_.y), kLargestScale);
    const double half = size_.y / scale_ / 2;
    centre_.y = std::clamp(centre_.y, half, 1 - half);
}

void AreaMap::paint(const Bounds& box, const ViewModel& model) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 from = on_screen(part().low);
    const ImVec2 to = on_screen(part().high);
    list.PushClipRect(from, to, true);
    list.AddRectFilled(from, to, kBareMap);
    if (const auto& map = model.places->map().value;
        map && model.place_map != 0 && map->part.touches(part())) {
        list.AddImage(texture_id(model.place_map), on_screen(map->part.low), on_screen(map->part.high));
    }
    const Bounds near = part().grown(glm::dvec2(dp(20) / scale_));
    const ImVec2 low = on_screen(glm::clamp(box.low, near.low, near.high));
    const ImVec2 high = on_screen(glm::clamp(box.high, near.low, near.high));
    list.AddRectFilled(from, {to.x, low.y}, kVeil);
    list.AddRectFilled({from.x, high.y}, to, kVeil);
    list.AddRectFilled({from.x, low.y}, {low.x, high.y}, kVeil);
    list.AddRectFilled({high.x, low.y}, {to.x, high.y}, kVeil);
    list.AddRect(low, high, kText, 0, ImDrawFlags_None, dp(3) / 2);
    for (const ImVec2 handle : {low, high, ImVec2(low.x, high.y), ImVec2(high.x, low.y)}) {
        list.AddCircleFilled(handle, dp(6), kPanel);
        list.AddCircleFilled(handle, dp(5), kAccent);
    }
    list.PopClipRect();
    name_rect("area box", low, high);
}

bool AreaMap::draw(Bounds& area, ImVec2 size, const ViewModel& model) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    corner_ = {corner.x, corner.y};
    size_ = {size.x, size.y};
    if (const auto framed = std::exchange(to_frame_, std::nullopt)) {
        const Bounds wanted = to_web_map(*framed);
        const glm::dvec2 fitting = size_ / wanted.size();
        centre_ = wanted.centre();
        scale_ = 0.55 * std::min(fitting.x, fitting.y);
    }
    keep_on_earth();
    ImGui::InvisibleButton("##map", size);
    name_item("map");

    // In whichever copy of the world is on show.
    Bounds box = to_web_map(area);
    const glm::dvec2 turns(std::round(centre_.x - box.centre().x), 0);
    box = {box.low + turns, box.high + turns};
    const Bounds dragged = follow_mouse(box);
    keep_on_earth();
    paint(dragged, model);
    dragging_ = ImGui::IsItemActive();
    if (!dragging_) {
        settled_part_ = part();
    }
    if (dragged != box) {
        area = rounded_area(from_web_map(dragged));
    }
    return dragged != box;
}

} // namespace relievo::ui
