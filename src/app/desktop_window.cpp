#include "app/desktop_window.hpp"

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/strings.hpp"
#include "core/target_system.hpp"
#include "core/tasks/thread_pool.hpp"
#include "gl/context.hpp"
#include "platform/offscreen_context.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace relievo {
namespace {

constexpr glm::ivec2 kMinSize(680, 400);

GLFWwindow* create_window(glm::ivec2 size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); // The terrain is drawn off screen.
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // Or a file dialog would minimise a full screen.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Relievo");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "relievo");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "relievo"); // The desktop entry's name, for its icon.
#endif
    size = glm::clamp(size, kMinSize, glm::ivec2(8192));
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Relievo", nullptr, nullptr);
    if (window == nullptr) {
        throw Error(no_opengl_message());
    }
    return window;
}

/// Or else the primary one, if there is any.
GLFWmonitor* monitor_at(glm::ivec2 point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        glm::ivec2 corner(0);
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (Bounds{corner, corner + glm::ivec2(mode->width, mode->height)}.contains(point)) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

/// Letters follow the layout. One that is not Latin falls back on the US letter, as other programs do.
std::string shortcut_name(int key) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    }
    if (key == GLFW_KEY_HOME || key == GLFW_KEY_DELETE || key == GLFW_KEY_BACKSPACE) {
        return key == GLFW_KEY_HOME ? "Home" : "Delete";
    }
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9) { // A French keyboard needs Shift to type these.
        return std::to_string(key - GLFW_KEY_0);
    }
    std::string label = DesktopWindow::label_of(key);
    return label.size() > 1 && key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? std::string(1, static_cast<char>(key))
                                                                      : label;
}

} // namespace

DesktopWindow::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(
            tr("There is no display to open a window on; 'relievo render' makes a picture without one."));
    }
}

DesktopWindow::Library::~Library() {
    ThreadPool::shared().wait_until_idle(); // A task that is ending may still call wake().
    glfwTerminate();
}

DesktopWindow::DesktopWindow(glm::ivec2 design_size)
    : window_(create_window(design_size), glfwDestroyWindow) {
    glfwMakeContextCurrent(handle());
    gl::load(glfwGetProcAddress);
    glfwSwapInterval(1);
    const glm::ivec2 least(glm::vec2(kMinSize) * scale() / density());
    glfwSetWindowSizeLimits(handle(), least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen();

    glm::dvec2 cursor;
    glfwGetCursorPos(handle(), &cursor.x, &cursor.y);
    events_.emplace_back(CursorMoved{cursor});
}

void DesktopWindow::push(GLFWwindow* window, Event event) {
    static_cast<DesktopWindow*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void DesktopWindow::listen() {
    using W = GLFWwindow*;
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(handle(), [](W w, double x, double y) { push(w, CursorMoved{{x, y}}); });
    glfwSetCursorEnterCallback(handle(), [](W w, int entered) {
        if (entered == GLFW_FALSE) {
            push(w, CursorLeft{});
        }
    });
    glfwSetMouseButtonCallback(handle(), [](W w, int button, int action, int modifiers) {
        push(w, ButtonChanged{button, action == GLFW_PRESS, modifiers, Clock::now()});
    });
    glfwSetScrollCallback(handle(), [](W w, double x, double y) { push(w, Scrolled{{x, y}}); });
    glfwSetKeyCallback(handle(), [](W w, int key, int scancode, int action, int modifiers) {
        if (action != GLFW_REPEAT && key != GLFW_KEY_UNKNOWN) {
            push(w, KeyChanged{key, scancode, action == GLFW_PRESS, modifiers, shortcut_name(key),
                               Clock::now()});
        }
    });
    glfwSetCharCallback(handle(), [](W w, unsigned codepoint) { push(w, TextTyped{codepoint}); });
    glfwSetDropCallback(
        handle(), [](W w, int count, const char** paths) { push(w, FilesDropped{{paths, paths + count}}); });
    glfwSetWindowCloseCallback(handle(), [](W w) {
        glfwSetWindowShouldClose(w, GLFW_FALSE);
        push(w, CloseRequested{});
    });
    glfwSetWindowRefreshCallback(handle(), [](W w) {
        push(w, WindowChanged{});
        auto& self = *static_cast<DesktopWindow*>(glfwGetWindowUserPointer(w));
        // Taken away meanwhile, since a turn may resize the window too.
        if (auto turn = std::exchange(self.while_resizing_, nullptr); turn && kOnWindows) {
            turn();
            self.while_resizing_ = std::move(turn);
        }
    });
    glfwSetFramebufferSizeCallback(handle(), [](W w, int, int) { push(w, WindowChanged{}); });
    glfwSetWindowContentScaleCallback(handle(), [](W w, float, float) { push(w, WindowChanged{}); });
}

void DesktopWindow::wait(std::optional<Milliseconds> timeout, const std::function<void()>& turn) {
    while_resizing_ = turn;
    if (!timeout) {
        glfwWaitEvents();
    } else if (*timeout > Milliseconds(0)) {
        glfwWaitEventsTimeout(Seconds(*timeout).count());
    } else {
        glfwPollEvents();
    }
    while_resizing_ = nullptr;
}

void DesktopWindow::wake() {
    glfwPostEmptyEvent();
}

Event DesktopWindow::next_event() {
    Event event = std::move(events_.front());
    events_.pop_front();
    return event;
}

bool DesktopWindow::closing() const {
    return glfwWindowShouldClose(handle()) == GLFW_TRUE;
}

void DesktopWindow::close() {
    glfwSetWindowShouldClose(window_.get(), GLFW_TRUE);
}

void DesktopWindow::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(window_.get(), title.c_str());
    }
}

void DesktopWindow::swap_buffers(bool vsync) {
    if (std::exchange(vsync_, vsync) != vsync) {
        glfwSwapInterval(vsync ? 1 : 0);
    }
    glfwSwapBuffers(window_.get());
}

void DesktopWindow::toggle_full_screen() {
    if (const auto place = std::exchange(windowed_, std::nullopt)) {
        glfwSetWindowMonitor(handle(), nullptr, place->begin.x, place->begin.y, place->size().x,
                             place->size().y, GLFW_DONT_CARE);
        return;
    }
    glm::ivec2 corner(0);
    glm::ivec2 extent(0);
    glfwGetWindowPos(handle(), &corner.x, &corner.y);
    glfwGetWindowSize(handle(), &extent.x, &extent.y);
    if (GLFWmonitor* monitor = monitor_at(corner + extent / 2)) {
        windowed_ = {corner, corner + extent};
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

std::optional<Gamepad> DesktopWindow::gamepad() const {
    GLFWgamepadstate state{};
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
        if (glfwGetGamepadState(id, &state) == GLFW_TRUE &&
            glfwGetWindowAttrib(handle(), GLFW_FOCUSED) == GLFW_TRUE) {
            const auto axes = [&](int first) { return glm::dvec2(state.axes[first], state.axes[first + 1]); };
            const auto down = [&](int button) { return state.buttons[button] == GLFW_PRESS; };
            return Gamepad{axes(GLFW_GAMEPAD_AXIS_LEFT_X) * glm::dvec2(1, -1),
                           axes(GLFW_GAMEPAD_AXIS_RIGHT_X) * glm::dvec2(1, -1),
                           (axes(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER) + 1.0) / 2.0,
                           down(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER) || down(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER),
                           down(GLFW_GAMEPAD_BUTTON_A),
                           down(GLFW_GAMEPAD_BUTTON_Y)};
        }
    }
    return std::nullopt;
}

glm::ivec2 DesktopWindow::pixels() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(handle(), &size.x, &size.y);
    }
    return size;
}

float DesktopWindow::density() const {
    // On X11 each request goes to the server, so ask again if the window was resized in between.
    int before = 0;
    int after = 0;
    int pixels = 0;
    do {
        glfwGetWindowSize(handle(), &before, nullptr);
        glfwGetFramebufferSize(handle(), &pixels, nullptr);
        glfwGetWindowSize(handle(), &after, nullptr);
    } while (before != after);
    // Rounded, because a fractional scale does not give a whole number of pixels.
    return std::max(
        1.0F, std::round(20.0F * static_cast<float>(pixels) / static_cast<float>(std::max(after, 1))) / 20);
}

float DesktopWindow::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

std::string DesktopWindow::label_of(int key) {
    const char* name = glfwGetKeyName(key, 0);
    return upper_case(name != nullptr ? name : "");
}

} // namespace relievo
