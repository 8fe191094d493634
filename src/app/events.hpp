#pragma once

#include "core/clock.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace relievo {

// Input as GLFW reported it, with its codes and modifier bits, in window coordinates.

struct CursorMoved {
    glm::dvec2 position{0.0};
};

struct CursorLeft {};

struct ButtonChanged {
    int button = 0;
    bool down = false;
    int modifiers = 0;
    Clock::time_point time;
};

struct Scrolled {
    glm::dvec2 notches{0.0};
};

struct KeyChanged {
    int key = 0; ///< Its position, named after a US keyboard.
    int scancode = 0;
    bool down = false;
    int modifiers = 0;
    std::string name; ///< What is printed on it: "A", "+", "F1". Empty for a key that no shortcut could use.
    Clock::time_point time;
};

struct TextTyped {
    unsigned codepoint = 0;
};

struct FilesDropped {
    std::vector<std::filesystem::path> files;
};

/// The window was resized, uncovered or moved to another screen.
struct WindowChanged {};

struct CloseRequested {};

using Event = std::variant<CursorMoved, CursorLeft, ButtonChanged, Scrolled, KeyChanged, TextTyped,
                           FilesDropped, WindowChanged, CloseRequested>;

/// For std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace relievo
