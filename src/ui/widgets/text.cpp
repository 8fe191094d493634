#include "ui/widgets/text.hpp"

#include "core/strings.hpp"
#include "text/typesetting.hpp"
#include "ui/widgets/widget_map.hpp"

#include <algorithm>
#include <cmath>

namespace relievo::ui {
namespace {

/// Dear ImGui breaks a line only at a space, and Chinese has none.
std::string with_line_breaks(std::string_view words, float width) {
    std::string lines;
    std::size_t line_start = 0;
    std::size_t last_break = 0;
    for (const std::size_t next_break : line_breaks(words)) {
        if (last_break > line_start &&
            text_width(trimmed(words.substr(line_start, next_break - line_start))) > width) {
            lines.append(words.substr(line_start, last_break - line_start));
            lines += lines.ends_with('\n') ? "" : "\n";
            line_start = last_break;
        }
        last_break = next_break;
    }
    return lines.append(words.substr(line_start));
}

bool has_ideographs(std::string_view words) {
    return std::ranges::any_of(
        words, [](unsigned char byte) { return byte >= 0xE3 && byte <= 0xE9; }); // U+3000 to U+9FFF.
}

} // namespace

void text(std::string_view words, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(words.begin(), words.end());
    ImGui::PopStyleColor();
    check_item(words);
}

void paragraph(std::string_view words, ImU32 colour, float width) {
    const float room = width > 0 ? width : ImGui::GetContentRegionAvail().x;
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    text(has_ideographs(words) ? with_line_breaks(words, room) : words, colour);
    ImGui::PopTextWrapPos();
}

void caption(std::string_view words) {
    const UseFont small(Font::Small);
    paragraph(words, kDimText);
}

void caution(std::string_view words) {
    if (!words.empty()) {
        const UseFont small(Font::Small);
        paragraph(words, kCaution);
    }
}

void draw_rows(const ReportRows& rows) {
    const UseFont small(Font::Small);
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, dp(3)});
    for (const auto& [label, value] : rows) {
        const float room = ImGui::GetContentRegionAvail().x - dp(8);
        const std::string fitting = shortened(value, room - std::min(text_width(label), room / 3));
        const float left = room - text_width(fitting);
        fitted_text(shortened(label, 1.5F * left), left, kDimText);
        ImGui::SameLine(right - text_width(fitting));
        text(fitting);
    }
    ImGui::PopStyleVar();
    ImGui::Dummy({0, 0});
}

void title(std::string_view words) {
    const UseFont bold(Font::Title);
    text(words);
}

void paint_fitted(ImVec2 at, float width, std::string_view words, ImU32 colour, float anchor,
                  ImDrawList* list) {
    constexpr float kSmallest = 0.6F;
    const float scale = std::clamp(width / std::max(text_width(words), 1.0F), kSmallest, 1.0F);
    const std::string shown = shortened(std::string(words), (width / scale) + 1);
    if (shown != words) {
        note_cut_off(words);
    }
    const float size = ImGui::GetFontSize();
    const ImVec2 corner(std::floor(at.x + (anchor * (width - (scale * text_width(shown))))),
                        std::floor(at.y + ((1 - scale) * size / 2)));
    list->AddText(ImGui::GetFont(), size * scale, corner, ImGui::GetColorU32(colour), shown.c_str());
}

void fitted_text(std::string_view words, float width, ImU32 colour) {
    if (text_width(words) <= width) {
        text(words, colour);
        return;
    }
    text(""); // It finds the line's baseline.
    paint_fitted(ImGui::GetItemRectMin(), width, words, colour);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({width, ImGui::GetFontSize()});
}

float text_width(std::string_view words) {
    return ImGui::CalcTextSize(words.begin(), words.end()).x;
}

std::string shortened(const std::string& words, float width) {
    std::string result = words;
    std::size_t head = words.size() / 2;
    std::size_t tail = head;
    while (text_width(result) > width && head > 0 && tail < words.size()) {
        do {
            --head;
        } while (head > 0 && is_continuation(words[head]));
        do {
            ++tail;
        } while (tail < words.size() && is_continuation(words[tail]));
        result = words.substr(0, head).append("…").append(words, tail);
    }
    return result;
}

} // namespace relievo::ui
