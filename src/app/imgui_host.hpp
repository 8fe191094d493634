#pragma once

#include "app/desktop_window.hpp"
#include "core/languages.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <set>

namespace relievo {

/// Dear ImGui's context and back ends, fed from the window's queue instead of polling it.
class ImGuiHost {
public:
    explicit ImGuiHost(const DesktopWindow& window);
    ~ImGuiHost();
    ImGuiHost(const ImGuiHost&) = delete;
    ImGuiHost& operator=(const ImGuiHost&) = delete;

    /// A frame sees only the last state of each key and button, so run one after each change to them.
    void feed(const Event& event);

    /// Makes the next frame able to show these characters.
    void prepare_glyphs(std::string_view text);
    void begin_frame();
    static void end_frame();

private:
    const DesktopWindow* window_;
    const Language* language_ = nullptr; ///< The last whose glyphs were prepared.
    std::set<char32_t> rare_characters_;
    glm::vec2 themed_for_{0}; ///< Scale and density.
    glm::vec2 cursor_{0};
    std::array<bool, 3> buttons_{};
    bool control_ = false;
    bool shift_ = false;
};

} // namespace relievo
