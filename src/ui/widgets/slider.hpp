#pragma once

#include "scene/scene.hpp"
#include "terrain/unit_formatter.hpp"

#include <imgui.h>

#include <array>
#include <functional>
#include <optional>
#include <string_view>

namespace relievo::ui {

struct SliderSpec {
    const char* label; ///< Not yet translated.
    Limits ends;       ///< Of the track.
    Limits limits;     ///< Of a typed value.
    std::string_view unit;
    bool logarithmic = false;
    bool whole = false;
    bool muted = false; ///< The value is not in use until the slider is moved.
    std::string_view help;
    float width = 0; ///< 0 for the rest of the line.
    /// For a value that is no plain number, such as a date: its text, and what a typed one stands for.
    std::function<std::string(double)> show;
    std::function<std::optional<double>(std::string_view)> read;
};

/// The value at `fraction` of a track, rounded to what is worth showing.
[[nodiscard]] double value_at(const SliderSpec& spec, double fraction);
[[nodiscard]] double fraction_of(const SliderSpec& spec, double value);
/// After a press of an arrow key: a hundredth of the track further, or as much more as changes the value.
[[nodiscard]] double nudged(const SliderSpec& spec, double value, int direction);

/// Without its unit.
[[nodiscard]] std::string shown_number(double value, const SliderSpec& spec);

/// A number as people type it, perhaps with a decimal comma or the unit after it.
[[nodiscard]] std::optional<double> typed_number(std::string_view text, const SliderSpec& spec);

/// Sliders that show their label and value inside the track. Unlike Dear ImGui's, grabbing the handle never
/// moves it, and a typed value may lie beyond the ends. One is in use at a time, so they share their state.
class Sliders {
public:
    /// Returns the new value if the user changed it.
    [[nodiscard]] std::optional<double> draw(const SliderSpec& spec, double value);
    /// The same, shown in `unit`. The value and the spec's ranges are in the unit that is stored.
    [[nodiscard]] std::optional<double> draw(SliderSpec spec, double value, Unit unit);
    /// For a value that is set as it is.
    void edit(const SliderSpec& spec, double& value) { value = draw(spec, value).value_or(value); }

private:
    [[nodiscard]] std::optional<double> draw_track(const SliderSpec& spec, double value, float width);
    /// While the button is down on a track. The handle and the track's start are x on the screen.
    [[nodiscard]] std::optional<double> follow_mouse(const SliderSpec& spec, float handle, float start,
                                                     float length);
    [[nodiscard]] std::optional<double> draw_field(const SliderSpec& spec, float width);

    ImGuiID typing_in_ = 0; ///< Not a label, which two sliders on show may share.
    bool field_has_focus_ = false;
    bool edited_ = false;
    std::array<char, 32> typed_{};
    float grab_offset_ = 0; ///< From the mouse to the handle.
    /// A click beside the handle moves it there, but only once it is clear that no second click follows.
    struct Jump {
        ImGuiID slider = 0;
        double value = 0;
        double time = 0;
    };
    Jump jump_;
};

/// With a checkbox before it. `idle` is what it shows while off.
[[nodiscard]] std::optional<double> optional_slider(Sliders& sliders, SliderSpec spec,
                                                    std::optional<double> value, double idle, Unit unit = {});

} // namespace relievo::ui
