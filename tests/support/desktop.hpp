#pragma once

#include "core/image.hpp"
#include "support/system.hpp"

#include <memory>
#include <optional>

namespace relievo::test {

/// A virtual screen with a window manager and the real program on it, driven as a user would.
class Desktop {
public:
    explicit Desktop(const Words& arguments, const Words& environment = {}, const Words& set_up = {});
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    [[nodiscard]] Process& program() { return *program_; }

    /// xdotool's commands. `mousemove` counts from the window's corner.
    void act(const Words& commands) const;
    void click(glm::ivec2 at) const;

    /// Where a named widget is, once the program sleeps. `number` counts those of that name, from the first
    /// drawn.
    [[nodiscard]] CellRect widget(const std::string& name, int number = 0) const;
    /// The same at once, if it is on show.
    [[nodiscard]] std::optional<CellRect> find_widget(const std::string& name, int number) const;
    /// The lines of the widget map that report text which does not fit, once the program sleeps.
    [[nodiscard]] std::string cut_off() const;
    [[nodiscard]] glm::ivec2 centre_of(const std::string& name, int number = 0) const;
    void click(const std::string& name, int number = 0) const { click(centre_of(name, number)); }

    /// Drags a slider's handle from the middle of its track to beyond one end.
    void drag_to_end(const std::string& slider, bool high) const;
    void type_into_slider(const std::string& slider, const std::string& text, int number = 0) const;

    /// The terrain once the program sleeps, without the strip on the right where the compass and the legend
    /// are.
    [[nodiscard]] Image terrain() const;
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 1) const;
    /// Types, and presses Return.
    void enter(const std::string& text) const;
    /// Characters that no key has. It gives them keys for good, since xdotool would take them back before a
    /// slow program had looked.
    void type_foreign(std::u32string_view text) const;
    void choose_in_dialog(const std::string& file) const;
    void resize(glm::ivec2 size) const;
    /// And brings it back.
    void minimise() const;
    void drop(const Words& files) const;

    [[nodiscard]] bool title_becomes(const std::string& title) const;
    [[nodiscard]] Image screenshot() const;
    /// Waits until the program sleeps, and takes a screenshot.
    [[nodiscard]] Image settled() const;
    /// How often the program's threads have been given a core.
    [[nodiscard]] long wake_ups() const;

private:
    struct Connection;

    [[nodiscard]] Outcome xdotool(const Words& commands) const;
    void wait_until_asleep() const;

    Folder home_;
    Process server_;
    Words environment_;
    std::unique_ptr<Connection> connection_;
    std::optional<Process> manager_;
    std::optional<Process> program_;
    std::string window_;
};

} // namespace relievo::test
