#include "ui/widgets/slider.hpp"

#include "core/strings.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace relievo::ui {
namespace {

/// Those of a round value near `value`: about a hundredth of the track, or less.
int decimals_at(const SliderSpec& spec, double value) {
    const double scale = spec.logarithmic ? value : spec.ends.high - spec.ends.low;
    return spec.whole ? 0 : std::max(0, 2 - static_cast<int>(std::floor(std::log10(scale))));
}

double rounded(const SliderSpec& spec, double value) {
    const double per_unit = std::pow(10, decimals_at(spec, value));
    return std::round(value * per_unit) / per_unit;
}

void paint(const SliderSpec& spec, double value, float handle_x) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImGuiStyle& style = ImGui::GetStyle();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 accent = spec.muted ? kDimText : kAccent;

    list.PushClipRect(low, {handle_x, high.y}, true);
    list.AddRectFilled(low, high, (accent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 56), style.FrameRounding);
    list.PopClipRect();
    // Two notches, so that the handle never strikes through the text.
    list.AddTriangleFilled({handle_x - dp(4), low.y}, {handle_x + dp(4), low.y}, {handle_x, low.y + dp(4)},
                           accent);
    list.AddTriangleFilled({handle_x + dp(4), high.y}, {handle_x - dp(4), high.y}, {handle_x, high.y - dp(4)},
                           accent);

    const std::string reading = spec.show ? spec.show(value) : shown_number(value, spec).append(spec.unit);
    const float top = low.y + style.FramePadding.y;
    paint_fitted({low.x + style.FramePadding.x, top},
                 high.x - low.x - (2 * style.FramePadding.x) - text_width(reading) - dp(2), tr(spec.label),
                 kText);
    list.AddText({high.x - style.FramePadding.x - text_width(reading), top}, spec.muted ? kDimText : kText,
                 reading.c_str());
}

/// Of the slider that is being drawn.
ImGuiID slider_id() {
    return ImGui::GetID("##value");
}

} // namespace

double value_at(const SliderSpec& spec, double fraction) {
    if (fraction <= 0 || fraction >= 1) {
        return fraction <= 0 ? spec.ends.low : spec.ends.high;
    }
    const double value = spec.logarithmic ? spec.ends.low * std::pow(spec.ends.high / spec.ends.low, fraction)
                                          : std::lerp(spec.ends.low, spec.ends.high, fraction);
    return std::clamp(rounded(spec, value), spec.ends.low, spec.ends.high);
}

double fraction_of(const SliderSpec& spec, double value) {
    const auto [low, high] = spec.ends;
    value = std::clamp(value, low, high);
    return spec.logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double nudged(const SliderSpec& spec, double value, int direction) {
    const auto [low, high] = spec.ends;
    const double step = 0.01 * direction;
    const bool on_track = value >= low && value <= high;
    const Limits range = on_track ? spec.ends : spec.limits;
    double moved = value_at(spec, fraction_of(spec, value) + step);
    if (!on_track) {
        moved = spec.logarithmic ? value * std::pow(high / low, step) : value + (step * (high - low));
        moved = spec.whole ? std::round(moved) : moved;
    }
    return std::clamp(spec.whole && moved == value ? value + direction : moved, range.low, range.high);
}

std::string shown_number(double value, const SliderSpec& spec) {
    const bool has_track = spec.ends.high > spec.ends.low;
    const double magnitude = std::abs(value);
    // Three digits would hide the steps of a short track that lies far from zero.
    return has_track && (magnitude >= 100 ||
                         (!spec.logarithmic && magnitude > 10 * (spec.ends.high - spec.ends.low)))
               ? fmt::format("{:.10g}", rounded(spec, value))
               : fmt::format("{:.3g}", value);
}

std::optional<double> typed_number(std::string_view text, const SliderSpec& spec) {
    std::string digits(trimmed(text));
    // "1,024" is a thousand and more; "1,5" and "0,125" have a decimal comma.
    const std::size_t comma = digits.rfind(',');
    if (comma != std::string::npos && digits.find_first_of("123456789") == digits.find_first_not_of("+-") &&
        std::min(digits.find('.', comma), digits.size()) == comma + 4) {
        std::erase(digits, ',');
    }
    std::ranges::replace(digits, ',', '.');

    double value = 0;
    const std::string_view number = std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0);
    const auto [end, error] = std::from_chars(number.begin(), number.end(), value);
    const std::string_view rest = trimmed({end, number.end()});
    if (error != std::errc{} || !std::isfinite(value) ||
        !(rest.empty() || rest == trimmed(spec.unit) || (rest == "x" && spec.unit == "×"))) {
        return std::nullopt;
    }
    return std::clamp(spec.whole ? std::round(value) : value, spec.limits.low, spec.limits.high);
}

std::optional<double> Sliders::draw(const SliderSpec& spec, double value) {
    ImGui::PushID(spec.label);
    const float width = spec.width > 0 ? spec.width : ImGui::GetContentRegionAvail().x;
    const auto changed = typing_in_ == slider_id() ? draw_field(spec, width) : draw_track(spec, value, width);
    ImGui::PopID();
    return changed;
}

std::optional<double> Sliders::draw(SliderSpec spec, double value, Unit unit) {
    const Limits limits = spec.limits;
    spec.unit = unit.symbol;
    spec.ends = {spec.ends.low / unit.size, spec.ends.high / unit.size};
    spec.limits = {limits.low / unit.size, limits.high / unit.size};
    const auto moved = draw(spec, value / unit.size);
    return moved ? std::optional(std::clamp(*moved * unit.size, limits.low, limits.high)) : moved;
}

std::optional<double> optional_slider(Sliders& sliders, SliderSpec spec, std::optional<double> value,
                                      double idle, Unit unit) {
    ImGui::PushID(spec.label);
    spec.muted = !switch_before_slider("##on", value.has_value(), spec.help);
    ImGui::PopID();
    const auto moved = sliders.draw(spec, value.value_or(idle), unit);
    return moved || spec.muted ? moved : value.value_or(idle);
}

std::optional<double> Sliders::draw_track(const SliderSpec& spec, double value, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_FrameBg));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, ImGui::GetColorU32(ImGuiCol_FrameBgActive));
    ImGui::Button("##value", {width, 0});
    name_item(spec.label);
    ImGui::PopStyleColor(3);
    tooltip(tr("{}\nDouble-click to type a value.", spec.help));

    const ImGuiIO& io = ImGui::GetIO();
    const float start = ImGui::GetItemRectMin().x + dp(6);
    const float length = width - (2 * dp(6));
    const auto handle_at = [&](double at) {
        return start + (static_cast<float>(fraction_of(spec, at)) * length);
    };
    std::optional<double> changed;

    if ((ImGui::IsItemClicked() && (io.KeyCtrl || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))) ||
        (has_keyboard_highlight() && key_pressed(ImGuiKey_Enter))) {
        jump_ = {};
        typing_in_ = slider_id();
        field_has_focus_ = false;
        *fmt::format_to_n(typed_.data(), typed_.size() - 1, "{}",
                          spec.show ? spec.show(value) : fmt::format("{:.6g}", value))
             .out = '\0';
        edited_ = false;
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        changed = follow_mouse(spec, handle_at(value), start, length);
    } else if (has_keyboard_highlight()) {
        const int direction = (key_pressed(ImGuiKey_RightArrow, true) ? 1 : 0) -
                              (key_pressed(ImGuiKey_LeftArrow, true) ? 1 : 0);
        if (direction != 0) {
            changed = nudged(spec, value, direction);
            keep_highlight();
        }
    }
    if (jump_.slider == slider_id() &&
        (ImGui::GetTime() > jump_.time || !(ImGui::IsItemHovered() || ImGui::IsItemActive()))) {
        changed = std::exchange(jump_, {}).value;
    }
    paint(spec, changed.value_or(value), handle_at(changed.value_or(value)));
    return changed;
}

std::optional<double> Sliders::follow_mouse(const SliderSpec& spec, float handle, float start, float length) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool clicked = ImGui::IsItemClicked();
    const float to_handle = handle - io.MousePos.x;
    const bool jump = clicked && std::abs(to_handle) > dp(8);
    if (clicked) {
        grab_offset_ = jump ? 0 : to_handle;
    }
    const double pointed = value_at(spec, (io.MousePos.x + grab_offset_ - start) / length);
    if (jump) {
        jump_ = {slider_id(), pointed, ImGui::GetTime() + io.MouseDoubleClickTime};
    } else if (!clicked && io.MouseDelta.x != 0 &&
               (jump_.slider == 0 || ImGui::IsMouseDragging(ImGuiMouseButton_Left, dp(3)))) {
        jump_ = {};
        return pointed;
    }
    return std::nullopt;
}

std::optional<double> Sliders::draw_field(const SliderSpec& spec, float width) {
    if (!field_has_focus_) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width);
    edited_ |= ImGui::InputText("##typed", typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
    const std::optional<double> value =
        spec.read ? spec.read(typed_.data()) : typed_number(typed_.data(), spec);
    const char* refusal = spec.read ? "?" : tr("Not a number");
    const char* hint = value ? tr(spec.label) : refusal;
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetItemRectMax().x - padding.x - text_width(hint), ImGui::GetItemRectMin().y + padding.y},
        value ? kDimText : kAlert, hint);

    if (ImGui::IsItemActive() || !field_has_focus_) {
        field_has_focus_ = ImGui::IsItemActive();
        return std::nullopt;
    }
    typing_in_ = 0;
    const bool entered = edited_ || key_pressed(ImGuiKey_Enter);
    return entered && !key_pressed(ImGuiKey_Escape) ? value : std::nullopt;
}

} // namespace relievo::ui
