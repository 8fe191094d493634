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
    std::vector<std::string> files; ///< Or URLs.
};

/// The window was resized, uncovered or moved to another screen.
struct WindowChanged {};

struct CloseRequested {};

/// The state of one, which is polled.
struct Gamepad {
    glm::dvec2 left_stick{0.0}; ///< Right and up, from -1 to 1.
    glm::dvec2 right_stick{0.0};
    glm::dvec2 triggers{0.0}; ///< Left and right, from 0 to 1.
    bool bumper = false;
    bool a = false;
    bool y = false;
};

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
