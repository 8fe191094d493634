#include "app/panel_cache.hpp"

#include "core/geometry.hpp"
#include "ui/widgets/theme.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <span>

namespace relievo {
namespace {

using Vertices = std::span<const ImDrawVert>;

std::span<ImDrawList* const> draw_lists() {
    const ImDrawData& data = *ImGui::GetDrawData();
    return {data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr,
            static_cast<std::size_t>(data.CmdListsCount)};
}

/// Between the panels' coordinates and pixels from the lower left.
struct PanelSpace {
    glm::dvec2 scale{ImGui::GetDrawData()->FramebufferScale.x, -ImGui::GetDrawData()->FramebufferScale.y};
    glm::dvec2 origin{0, -(scale.y* ImGui::GetDrawData()->DisplaySize.y)};

    [[nodiscard]] Bounds pixels_of(Vertices vertices) const {
        Bounds bounds;
        for (const ImDrawVert& vertex : vertices) {
            bounds.include(origin + scale * glm::dvec2(vertex.pos.x, vertex.pos.y));
        }
        return bounds;
    }

    [[nodiscard]] ImVec4 clipped(const ImVec4& clip, const CellRect& pixels) const {
        const glm::vec2 lower_left = (glm::dvec2(pixels.begin) - origin) / scale;
        const glm::vec2 upper_right = (glm::dvec2(pixels.end) - origin) / scale;
        return {std::max(clip.x, lower_left.x), std::max(clip.y, upper_right.y),
                std::min(clip.z, upper_right.x), std::min(clip.w, lower_left.y)};
    }
};

/// Three corners for each triangle, in the order of drawing.
std::vector<ImDrawVert> triangles_of(const ImDrawList& list) {
    std::vector<ImDrawVert> corners;
    corners.reserve(list.IdxBuffer.Size);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
            corners.push_back(list.VtxBuffer.Data[command.VtxOffset + index]);
        }
    }
    return corners;
}

/// The pixels of the triangles between those that two versions of a list start with and those that they end
/// with.
Bounds changed_pixels(Vertices before, Vertices after) {
    const auto equal_corners = [](auto first, auto second) {
        const auto same = [](const ImDrawVert& a, const ImDrawVert& b) {
            return a.pos.x == b.pos.x && a.pos.y == b.pos.y && a.uv.x == b.uv.x && a.uv.y == b.uv.y &&
                   a.col == b.col;
        };
        return (std::ranges::mismatch(first, second, same).in1 - first.begin()) / 3 * 3;
    };
    const auto head = equal_corners(before, after);
    before = before.subspan(head);
    after = after.subspan(head);
    const auto tail = equal_corners(std::views::reverse(before), std::views::reverse(after));
    Bounds bounds = PanelSpace().pixels_of(before.first(before.size() - tail));
    bounds.include(PanelSpace().pixels_of(after.first(after.size() - tail)));
    return bounds;
}

void clear_to_panel_colour() {
    const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(ui::kPanel);
    glClearColor(panel.x, panel.y, panel.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void within(const CellRect& pixels, const std::function<void()>& draw) {
    if (!pixels.empty()) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(pixels.begin.x, pixels.begin.y, pixels.size().x, pixels.size().y);
        draw();
        glDisable(GL_SCISSOR_TEST);
    }
}

/// Draws the lists that `wanted` picks by their index, in `pixels` only if there are any.
void draw_some_lists(const std::function<bool(std::size_t)>& wanted, std::optional<CellRect> pixels) {
    const auto lists = draw_lists();
    std::vector<ImVector<ImDrawCmd>> originals(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        ImVector<ImDrawCmd>& commands = lists[i]->CmdBuffer;
        commands.swap(originals[i]);
        for (int j = 0; j < originals[i].Size && wanted(i); ++j) {
            commands.push_back(originals[i][j]);
            if (pixels) {
                commands.back().ClipRect = PanelSpace().clipped(commands.back().ClipRect, *pixels);
            }
        }
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        lists[i]->CmdBuffer.swap(originals[i]);
    }
}

} // namespace

void PanelCache::draw_around(const CellRect& view, glm::ivec2 pixels, bool reuse) {
    if (!reuse || view.empty() || view == full_rect(pixels)) {
        picture_.reset();
        cached_.clear();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        clear_to_panel_colour();
        return;
    }
    update_picture(view, pixels);
    for (const CellRect& side : {CellRect{{0, 0}, {pixels.x, view.begin.y}},
                                 {{0, view.end.y}, pixels},
                                 {{0, view.begin.y}, {view.begin.x, view.end.y}},
                                 {{view.end.x, view.begin.y}, {pixels.x, view.end.y}}}) {
        within(side, [&] { stretch_.draw(picture_.value(), 0, full_rect(pixels)); });
    }
}

void PanelCache::update_picture(const CellRect& view, glm::ivec2 pixels) {
    const auto lists = draw_lists();
    const bool fresh = !picture_ || picture_->size() != pixels || cached_.size() != lists.size();
    if (fresh) {
        // First, so that draw_rest() draws them all if there is no memory for the picture.
        cached_.assign(lists.size(), {});
        picture_.emplace(pixels, 1);
    }

    std::vector<Bounds> extents;
    std::vector<Bounds> damage;
    // Nothing that lies over these can be in the picture.
    std::vector<Bounds> drawn_later{{view.begin, view.end}};
    for (std::size_t i = 0; i < lists.size(); ++i) {
        std::vector<ImDrawVert> vertices = triangles_of(*lists[i]);
        extents.push_back(PanelSpace().pixels_of(vertices));
        // Without the fringe that smooths its edges.
        const Bounds solid = extents.back().grown(glm::dvec2(-1));
        if (std::ranges::any_of(drawn_later, [&](const Bounds& other) { return other.touches(solid); })) {
            drawn_later.push_back(solid);
            vertices.clear();
        }
        if (const Bounds changed = changed_pixels(cached_[i], vertices); !changed.empty()) {
            damage.push_back(changed.grown(glm::dvec2(1)));
            cached_[i] = std::move(vertices);
        }
    }

    if (fresh) {
        damage = {{glm::dvec2(0), pixels}};
    }
    picture_.value().bind();
    for (const Bounds& bounds : damage) {
        const CellRect rect = CellRect{bounds.low, bounds.high}.clipped(full_rect(pixels));
        within(rect, clear_to_panel_colour);
        draw_some_lists([&](std::size_t i) { return !cached_[i].empty() && extents[i].touches(bounds); },
                        rect);
    }
}

void PanelCache::draw_rest() const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_some_lists([&](std::size_t i) { return i >= cached_.size() || cached_[i].empty(); }, std::nullopt);
}

} // namespace relievo
