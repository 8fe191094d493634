#pragma once

#include "app/events.hpp"
#include "core/grid.hpp"

#include <glm/common.hpp>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

struct GLFWwindow;

namespace relievo {

/// The window and its OpenGL context. Input is queued in order, so that a slow frame loses none.
class DesktopWindow {
public:
    /// Throws an Error if there is no display, or no OpenGL 3.3.
    explicit DesktopWindow(glm::ivec2 design_size);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    ~DesktopWindow() = default;

    /// Sleeps until there is input, wake() is called or `timeout` has passed. With none, for as long as it
    /// takes. Windows does not return while the window is being resized, and there each new size calls
    /// `turn`.
    void wait(std::optional<Milliseconds> timeout, const std::function<void()>& turn);
    /// From any thread.
    static void wake();

    [[nodiscard]] bool has_events() const { return !events_.empty(); }
    [[nodiscard]] bool next_is_move() const {
        return has_events() && std::holds_alternative<CursorMoved>(events_.front());
    }
    [[nodiscard]] Event next_event();

    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
    [[nodiscard]] bool closing() const;
    void close();
    void set_title(const std::string& title);
    /// Without `vsync` it never waits for the display, which under Wayland may be for as long as the window
    /// is hidden.
    void swap_buffers(bool vsync);
    void toggle_full_screen();
    [[nodiscard]] bool full_screen() const { return windowed_.has_value(); }

    /// The first one that is plugged in, while the window has the focus. It sends no events.
    [[nodiscard]] std::optional<Gamepad> gamepad() const;

    /// Zero while minimised.
    [[nodiscard]] glm::ivec2 pixels() const;
    /// In design units.
    [[nodiscard]] glm::ivec2 size() const { return glm::round(glm::vec2(pixels()) / scale()); }
    /// Pixels to a unit of window coordinates.
    [[nodiscard]] float density() const;
    /// Pixels to a design unit: 2 on a HiDPI screen.
    [[nodiscard]] float scale() const;

    /// What the current layout prints on the key at a US position.
    [[nodiscard]] static std::string label_of(int key);

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    static void push(GLFWwindow* window, Event event);
    void listen();

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::deque<Event> events_;
    std::string title_;
    std::function<void()> while_resizing_; ///< Only within wait().
    bool vsync_ = true;
    std::optional<CellRect> windowed_; ///< Where it goes back to from full screen.
};

} // namespace relievo
