#include "ui/cards/override_controls.hpp"

#include "core/error.hpp"
#include "scene/options/parse.hpp"
#include "ui/widgets/widget_map.hpp"
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace relievo::ui {
namespace {

/// For an override whose label ends in "(m)", the same field in feet. Any other is returned as it is.
Override in_feet(const Override& metric) {
    if (!metric.label.ends_with("(m)")) {
        return metric;
    }
    // Of text as get() gives it: a range, or the sides of a cell.
    const auto scaled = [](const std::string& text, double factor) {
        std::vector<std::string> numbers;
        for (const std::string_view part : split(text, ",x")) {
            numbers.push_back(fmt::format("{:.10g}", parse_number(part, {-1e30, 1e30}) * factor));
        }
        return fmt::format("{}", fmt::join(numbers, text.find('x') != std::string::npos ? "x" : ","));
    };
    Override entry = metric;
    entry.label = replaced(std::string(tr(metric.label)), "(m)", "(ft)");
    entry.get = [=](const Imports& imports) {
        const std::string text = metric.get(imports);
        return text == Override::kAuto ? text : scaled(text, 1 / kFoot);
    };
    entry.set = [=](Imports& imports, std::string_view typed) {
        Imports as_typed;
        metric.set(as_typed, typed);
        const std::string text = metric.get(as_typed);
        metric.set(imports, text == Override::kAuto ? text : scaled(text, kFoot));
    };
    return entry;
}

/// Choices may be a file's own words, so they are drawn as text over unlabelled rows.
void draw_choice(Imports& imports, const Override& entry, std::vector<std::string> choices) {
    choices.emplace(choices.begin(), Override::kAuto);
    const std::string current = entry.get(imports);
    if (!begin_choice("choice", current, current == Override::kAuto ? kDimText : kText)) {
        return;
    }
    for (int i = 0; i < std::ssize(choices); ++i) {
        ImGui::PushID(i);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##row", choices[i] == current)) {
            entry.set(imports, choices[i]);
        }
        ImGui::SameLine(left);
        text(choices[i]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

/// Takes effect on Return or on leaving the field. A value that is refused stays, with the reason.
void draw_field(OverrideForm& form, const Override& entry) {
    OverrideEditor& typing = form.typing;
    const std::string key = form.id + entry.key;
    decltype(typing.text) buffer{};
    if (typing.key == key) {
        buffer = typing.text;
    } else if (const std::string current = entry.get(form.imports); current != Override::kAuto) {
        current.copy(buffer.data(), buffer.size() - 1);
    }
    const std::string hint = tr("auto, or as in {}", entry.example);
    if (input_field("##field", hint, buffer, ImGuiInputTextFlags_AutoSelectAll)) {
        typing = {.key = key, .text = buffer};
    }
    if (ImGui::IsItemDeactivated() && typing.key == key) {
        try {
            entry.set(form.imports, trimmed(buffer.data()).empty() ? Override::kAuto : buffer.data());
            typing = {};
        } catch (const UsageError& error) {
            typing.error = tr("Not taken: {}.", error.what());
        }
    }
}

/// Giving a column the use of another gives that one its own.
bool draw_column_use(int column, std::array<int, 3>& xyz) {
    constexpr std::array kUses{N_("East"), N_("North"), N_("Height")};
    int* const own = std::ranges::find(xyz, column);
    const std::array<int, 3> before = xyz;
    ImGui::SetNextItemWidth(text_width(tr(kUses.back())) + ImGui::GetFrameHeight() + dp(20));
    if (!begin_choice("use", own != xyz.end() ? tr(kUses.at(own - xyz.begin())) : "–",
                      own != xyz.end() ? kAccent : kDimText)) {
        name_item(fmt::format("column {}", column + 1));
        return false;
    }
    for (std::size_t axis = 0; axis < xyz.size(); ++axis) {
        if (selectable(kUses.at(axis), xyz.at(axis) == column)) {
            std::swap(own != xyz.end() ? *own : column, xyz.at(axis));
        }
    }
    ImGui::EndCombo();
    return xyz != before;
}

} // namespace

void draw_override(OverrideForm& form, const Override& metric, const std::vector<std::string>& offered) {
    const Override entry = form.units == Units::Feet ? in_feet(metric) : metric;
    ImGui::PushID(entry.key.c_str());
    if (entry.value_name.empty()) {
        bool on = entry.get(form.imports) == kOn;
        if (checkbox(entry.label.c_str(), &on)) {
            entry.set(form.imports, on ? kOn : Override::kAuto);
        }
    } else {
        label_before(tr(entry.label));
        if (const auto& choices = offered.empty() ? entry.choices : offered; choices.empty()) {
            draw_field(form, entry);
        } else {
            draw_choice(form.imports, entry, choices);
        }
    }
    name_item(entry.key);
    tooltip(tr("{} ({}).", entry.description(), "--" + entry.key));
    if (form.typing.key == form.id + entry.key && !form.typing.error.empty()) {
        paragraph(form.typing.error, kAlert);
    }
    ImGui::PopID();
}

bool draw_table_preview(const TablePreview& table, std::array<int, 3>& xyz) {
    bool changed = false;
    for (int column = 0; column < std::ssize(table.names); ++column) {
        ImGui::PushID(column);
        changed |= draw_column_use(column, xyz);
        ImGui::SameLine();
        const float room = ImGui::GetContentRegionAvail().x;
        const std::string name = shortened(
            table.names[column].empty() ? tr("Col. {}", column + 1) : table.names[column], room / 2);
        text(name);
        // As many whole values as fit, and at least the start of one.
        const float left = room - text_width(name) - dp(12);
        std::string values;
        for (const std::vector<std::string>& row : table.rows) {
            const std::string more = values + (values.empty() ? "" : "   ") + first_line(row[column], 40);
            if (!values.empty() && text_width(more) > left) {
                break;
            }
            values = more;
        }
        ImGui::SameLine();
        text(shortened(values, left), kDimText);
        ImGui::PopID();
    }
    return changed;
}

std::vector<std::string> column_numbers(const std::array<int, 3>& xyz) {
    return {std::to_string(xyz[0] + 1), std::to_string(xyz[1] + 1), std::to_string(xyz[2] + 1)};
}

} // namespace relievo::ui
