#include "support/desktop.hpp"

#include "core/strings.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <array>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace relievo::test {
namespace {

using namespace std::chrono_literals;

void require(bool condition, const std::string& otherwise) {
    if (!condition) {
        throw std::runtime_error(otherwise);
    }
}

Words move_to(glm::ivec2 at) {
    return {"mousemove", std::to_string(at.x), std::to_string(at.y)};
}

} // namespace

struct Desktop::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display;
};

Desktop::Desktop(const Words& arguments, const Words& environment, const Words& set_up)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "2600x1500x24", "-nolisten", "tcp", "-noreset"}) {
    require(eventually([&] { return server_.out().ends_with('\n'); }),
            "Xvfb did not start: " + server_.err());
    const std::string name = std::string(":").append(trimmed(server_.out()));
    // With no session bus, the file dialog is GTK's own and opens on this screen.
    environment_ = {"DISPLAY=" + name,
                    "HOME=" + home_ / "",
                    "XDG_RUNTIME_DIR=" + home_ / "",
                    "XDG_SESSION_TYPE=x11",
                    "DBUS_SESSION_BUS_ADDRESS=disabled:",
                    "GSETTINGS_BACKEND=memory",
                    "NO_AT_BRIDGE=1",
                    "RELIEVO_WIDGET_MAP=" + home_ / "widgets"};
    connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name.c_str()), XCloseDisplay}});
    require(set_up.empty() || run(set_up, environment_).status == 0, "The set-up command failed");

    manager_.emplace(Words{"openbox", "--startup", "touch " + home_ / "ready"}, environment_);
    require(eventually([&] { return std::filesystem::exists(home_ / "ready"); }), "openbox did not start");
    program_.emplace(Words{RELIEVO_PROGRAM} + arguments, environment_ + environment);
    const auto find_window = [&] {
        window_ = trimmed(xdotool({"search", "--onlyvisible", "--name", " - Relievo$"}).out);
        return !window_.empty();
    };
    require(eventually(find_window), "No window: " + program_->err());
    act({"windowactivate", "--sync", window_});
}

Desktop::~Desktop() = default;

Outcome Desktop::xdotool(const Words& commands) const {
    return run(Words{"xdotool"} + commands, environment_);
}

void Desktop::act(const Words& commands) const {
    Words relative;
    for (const std::string& word : commands) {
        relative = relative + (word == "mousemove" ? Words{word, "--window", window_} : Words{word});
    }
    const Outcome outcome = xdotool(relative);
    require(outcome.status == 0, outcome.err);
}

void Desktop::click(glm::ivec2 at) const {
    act(move_to(at) + Words{"click", "1", "sleep", "0.05"});
}

void Desktop::drag(glm::ivec2 from, glm::ivec2 to, int button) const {
    const std::string number = std::to_string(button);
    // The window manager holds a press up for a moment, and moves would overtake it.
    act(move_to(from) + Words{"mousedown", number, "sleep", "0.15"} + move_to((from + to) / 2) + move_to(to) +
        Words{"mouseup", number, "sleep", "0.05"});
}

std::optional<CellRect> Desktop::find_widget(const std::string& name, int number) const {
    std::istringstream map(read_file(home_ / "widgets"));
    CellRect rect;
    for (std::string each; map >> rect.begin.x >> rect.begin.y >> rect.end.x >> rect.end.y &&
                           std::getline(map >> std::ws, each);) {
        if (each == name && number-- == 0) {
            return rect;
        }
    }
    return std::nullopt;
}

CellRect Desktop::widget(const std::string& name, int number) const {
    wait_until_asleep();
    const auto rect = find_widget(name, number);
    require(rect.has_value(), "No widget '" + name + "' among:\n" + read_file(home_ / "widgets"));
    return *rect;
}

std::string Desktop::cut_off() const {
    wait_until_asleep();
    std::string found;
    std::istringstream map(read_file(home_ / "widgets"));
    for (std::string line; std::getline(map, line);) {
        found += line.find("cut off:") != std::string::npos ? line + "\n" : "";
    }
    return found;
}

glm::ivec2 Desktop::centre_of(const std::string& name, int number) const {
    const CellRect rect = widget(name, number);
    return (rect.begin + rect.end) / 2;
}

void Desktop::drag_to_end(const std::string& slider, bool high) const {
    const CellRect track = widget(slider);
    const glm::ivec2 middle = (track.begin + track.end) / 2;
    drag(middle, {high ? track.end.x + 5 : track.begin.x - 5, middle.y});
}

void Desktop::type_into_slider(const std::string& slider, const std::string& text, int number) const {
    act(move_to(centre_of(slider, number)) + Words{"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    enter(text);
}

Image Desktop::terrain() const {
    constexpr int kCompassWidth = 120;
    CellRect view = widget("view");
    view.end.x = std::min(view.end.x - kCompassWidth,
                          find_widget("legend", 0).value_or(CellRect{view.end}).begin.x - 1);
    return screenshot().crop(view);
}

void Desktop::resize(glm::ivec2 size) const {
    act({"windowsize", window_, std::to_string(size.x), std::to_string(size.y), "sleep", "0.05"});
}

void Desktop::minimise() const {
    act({"windowminimize", "--sync", window_});
    wait_until_asleep();
    act({"windowactivate", "--sync", window_});
}

void Desktop::enter(const std::string& text) const {
    act({"type", text});
    act({"key", "Return"});
}

void Desktop::type_foreign(std::u32string_view text) const {
    constexpr KeySym kUnicode = 0x1000000;
    Display* display = connection_->display.get();
    for (int code = 191; const char32_t character : text) { // Those of F13 and on.
        KeySym symbol = kUnicode + character;
        XChangeKeyboardMapping(display, code, 1, &symbol, 1);
        XSync(display, False);
        act({"key", std::to_string(code++)});
    }
}

void Desktop::choose_in_dialog(const std::string& file) const {
    const auto dialog = [&] {
        return std::string(
            trimmed(xdotool({"search", "--onlyvisible", "--name", "^Open (DEM|Texture)$"}).out));
    };
    require(eventually([&] { return !dialog().empty(); }), "No file dialog");
    act({"windowactivate", "--sync", dialog()});
    // GTK gives no sign of when it is ready for keys, so type the path again until it takes.
    const auto try_once = [&] {
        act({"sleep", "0.7", "key", "ctrl+l", "ctrl+a", "type", "--delay", "4", file});
        act({"sleep", "0.7", "key", "shift+End", "Delete", "Return"}); // It may have completed a name late.
        for (int i = 0; i < 50 && !dialog().empty(); ++i) {
            std::this_thread::sleep_for(100ms);
        }
        return dialog().empty();
    };
    require(eventually(try_once), "The file dialog stayed open");
    act({"windowactivate", "--sync", window_});
}

// The source's side of XDND, version 5.
void Desktop::drop(const Words& files) const {
    Display* display = connection_->display.get();
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const ::Window target = std::stoul(window_);
    const ::Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    const auto send = [&](const char* type, std::array<unsigned long, 5> data) {
        XEvent event{
            .xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
        std::ranges::copy(data, std::begin(event.xclient.data.l));
        XSendEvent(display, target, False, NoEventMask, &event);
    };
    send("XdndEnter", {source, 5UL << 24U, atom("text/uri-list")});
    send("XdndDrop", {source, 0, CurrentTime});

    XEvent event;
    require(eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) == True; }),
            "The drop was ignored");
    const XSelectionRequestEvent& request = event.xselectionrequest;
    std::string list;
    for (const std::string& file : files) {
        list.append("file://").append(file).append("\r\n");
    }
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    XEvent reply{.xselection = {.type = SelectionNotify,
                                .requestor = request.requestor,
                                .selection = request.selection,
                                .target = request.target,
                                .property = request.property,
                                .time = request.time}};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
    XSync(display, False);
}

bool Desktop::title_becomes(const std::string& title) const {
    return eventually([&] { return xdotool({"getwindowname", window_}).out == title + " - Relievo\n"; });
}

Image Desktop::screenshot() const {
    Display* display = connection_->display.get();
    XWindowAttributes attributes;
    XGetWindowAttributes(display, std::stoul(window_), &attributes);
    XImage* pixels = XGetImage(display, std::stoul(window_), 0, 0, attributes.width, attributes.height,
                               AllPlanes, ZPixmap);
    Image image({attributes.width, attributes.height});
    for (int y = 0; y < image.rows(); ++y) {
        for (int x = 0; x < image.columns(); ++x) {
            const unsigned long rgb = XGetPixel(pixels, x, y);
            image(x, y) = Rgba(rgb >> 16U, rgb >> 8U, rgb, 255);
        }
    }
    XDestroyImage(pixels);
    return image;
}

long Desktop::wake_ups() const {
    long total = 0;
    std::error_code ended;
    for (const auto& task :
         std::filesystem::directory_iterator("/proc/" + std::to_string(program_->id()) + "/task", ended)) {
        std::istringstream status(read_file(task.path() / "status"));
        for (std::string word; status >> word;) {
            if (long count = 0; word.ends_with("ctxt_switches:") && status >> count) {
                total += count;
            }
        }
    }
    return total;
}

Image Desktop::settled() const {
    wait_until_asleep();
    return screenshot();
}

void Desktop::wait_until_asleep() const {
    const auto asleep = [&] {
        const long before = wake_ups();
        std::this_thread::sleep_for(350ms);
        return wake_ups() == before &&
               read_file("/proc/" + std::to_string(program_->id()) + "/stat").find(") S ") !=
                   std::string::npos;
    };
    require(eventually(asleep), "The program never went to sleep");
}

} // namespace relievo::test
