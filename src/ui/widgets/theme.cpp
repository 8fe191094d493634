#include "ui/widgets/theme.hpp"

#include "text/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace relievo::ui {
namespace {

/// Nothing is indented, so the style's indent is free to carry the scale.
constexpr float kIndent = 100;

/// Latin with its extensions, Greek, Cyrillic, Vietnamese, punctuation and arrows: the first and last of
/// each.
constexpr std::array<ImWchar, 11> kUsualRanges{0x0020, 0x024F, 0x0370, 0x04FF, 0x1E00, 0x1EFF,
                                               0x2010, 0x2033, 0x2190, 0x2193, 0};

/// Ranges in the same form, for each face that has some of the characters.
using RareRanges = std::vector<std::pair<Face, std::vector<ImWchar>>>;

RareRanges ranges_for(const std::set<char32_t>& characters) {
    RareRanges faces;
    for (const char32_t character : characters) {
        const Face face = face_with(character, false);
        auto found = std::ranges::find(faces, face.bytes.data(),
                                       [](const auto& each) { return each.first.bytes.data(); });
        found = found == faces.end() ? faces.insert(found, {face, {0}}) : found;
        found->second.insert(found->second.end() - 1, 2, static_cast<ImWchar>(character));
    }
    return faces;
}

void add_font(std::string_view name, float pixels, const RareRanges& rare) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    const auto add = [&](const Face& face, const ImWchar* ranges) {
        config.FontNo = face.index;
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(face.bytes.data()),
                                                   static_cast<int>(face.bytes.size()), std::round(pixels),
                                                   &config, RELIEVO_IMGUI_LOADS_GLYPHS ? nullptr : ranges);
        config.MergeMode = true;
    };
    add({font_file(name)}, kUsualRanges.data());
    // Chinese has many glyphs, which are then quicker to make, and sharper.
    config.OversampleH = 1;
    config.PixelSnapH = true;
    for (const auto& [face, ranges] : rare) {
        add(face, ranges.data());
    }
}

void set_colours(ImGuiStyle& style) {
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint(kText, {ImGuiCol_Text});
    paint(kDimText, {ImGuiCol_TextDisabled});
    paint(kPanel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(21, 24, 29, 255), {ImGuiCol_MenuBarBg});
    paint(IM_COL32(36, 41, 48, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(45, 51, 60, 255), {ImGuiCol_FrameBg, ImGuiCol_Header});
    paint(IM_COL32(54, 61, 72, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                                      ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(68, 77, 90, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(52, 112, 104, 255),
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
    paint(IM_COL32(8, 10, 13, 130), {ImGuiCol_ModalWindowDimBg});
#if IMGUI_VERSION_NUM >= 19280
    style.Colors[ImGuiCol_CheckboxSelectedBg] = style.Colors[ImGuiCol_FrameBg];
#endif
}

} // namespace

bool is_rare(char32_t character) {
    for (std::size_t i = 0; kUsualRanges.at(i) != 0; i += 2) {
        if (character >= static_cast<char32_t>(kUsualRanges.at(i)) &&
            character <= static_cast<char32_t>(kUsualRanges.at(i + 1))) {
            return false;
        }
    }
    return character > ' ' && character <= 0xFFFF;
}

void apply_theme(float scale, float density, const std::set<char32_t>& rare_characters) {
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {8, 7};
    style.ItemInnerSpacing = {7, 4};
    style.CellPadding = {10, 3};
    style.IndentSpacing = kIndent;
    style.ScrollbarSize = 10;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.FrameRounding = 5;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale / density);
    set_colours(style);
    ImGui::GetStyle() = style;

    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    io.FontGlobalScale = 1 / density;
    const RareRanges rare = ranges_for(rare_characters);
    add_font("regular", 16 * scale, rare);
    add_font("regular", 14 * scale, rare);
    add_font("bold", 13 * scale, rare);
    add_font("bold", 18 * scale, rare);
#if !RELIEVO_IMGUI_LOADS_GLYPHS
    io.Fonts->Build(); // While the ranges are there.
#endif
}

float dp(float units) {
    return std::round(units * ImGui::GetStyle().IndentSpacing / kIndent);
}

UseFont::UseFont(Font font) {
    push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
}

} // namespace relievo::ui
