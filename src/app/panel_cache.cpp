#include "app/panel_cache.hpp"

#include "core/geometry.hpp"
#include "ui/widgets/theme.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <span>
#include <string_view>

namespace relievo {
namespace {

std::span<ImDrawList* const> draw_lists() {
    const ImDrawData& data = *ImGui::GetDrawData();
    return {data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr,
            static_cast<std::size_t>(data.CmdListsCount)};
}

std::size_t hash_of(const ImDrawList& list) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(list.VtxBuffer.Data),
                                          static_cast<std::size_t>(list.VtxBuffer.size_in_bytes())});
}

/// In pixels from the lower left, without the fringe that smooths its edges.
Bounds bounds_of(const ImDrawList& list, int window_height) {
    const ImVec2 density = ImGui::GetDrawData()->FramebufferScale;
    Bounds bounds;
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        bounds.include(glm::dvec2(vertex.pos.x * density.x,
                                  static_cast<float>(window_height) - (vertex.pos.y * density.y)));
    }
    return bounds.grown(glm::dvec2(-1));
}

void clear_to_panel_colour(GLuint framebuffer) {
    const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(ui::kPanel);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(panel.x, panel.y, panel.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// Draws the lists that have a hash, or those that have none.
void draw_lists_where(std::span<const std::size_t> hashes, bool hashed) {
    const auto lists = draw_lists();
    std::vector<ImVector<ImDrawCmd>> withheld(lists.size());
    const auto swap_commands = [&] {
        for (std::size_t i = 0; i < lists.size(); ++i) {
            if ((hashes[i] != 0) != hashed) {
                lists[i]->CmdBuffer.swap(withheld[i]);
            }
        }
    };
    swap_commands();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    swap_commands();
}

} // namespace

void PanelCache::draw_around(const CellRect& view, glm::ivec2 pixels, bool reuse) {
    const auto lists = draw_lists();
    previous_.resize(lists.size());
    Hashes settled(lists.size());
    std::vector<Bounds> drawn_later{
        {view.begin, view.end}}; // Nothing that lies over these can be in the picture.
    for (std::size_t i = 0; reuse && i < lists.size(); ++i) {
        const std::size_t hash = hash_of(*lists[i]);
        const Bounds bounds = bounds_of(*lists[i], pixels.y);
        if (std::exchange(previous_[i], hash) == hash &&
            std::ranges::none_of(drawn_later, [&](const Bounds& other) { return other.touches(bounds); })) {
            settled[i] = hash;
        } else {
            drawn_later.push_back(bounds);
        }
    }

    const bool changed = std::exchange(cached_, settled) != settled;
    if (std::ranges::count(settled, 0) == std::ssize(settled)) {
        picture_.reset();
        clear_to_panel_colour(0);
        return;
    }
    if (const bool resized = !picture_ || picture_->size() != pixels; resized || changed) {
        clear_to_panel_colour((resized ? picture_.emplace(pixels, 1) : *picture_).framebuffer());
        draw_lists_where(cached_, true);
    }

    glEnable(GL_SCISSOR_TEST);
    for (const CellRect& side : {CellRect{{0, 0}, {pixels.x, view.begin.y}},
                                 {{0, view.end.y}, pixels},
                                 {{0, view.begin.y}, {view.begin.x, view.end.y}},
                                 {{view.end.x, view.begin.y}, {pixels.x, view.end.y}}}) {
        if (!side.empty()) {
            glScissor(side.begin.x, side.begin.y, side.size().x, side.size().y);
            stretch_.draw(*picture_, 0, full_rect(pixels));
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

void PanelCache::draw_rest() const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_lists_where(cached_, false);
}

} // namespace relievo
