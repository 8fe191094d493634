#include "ui/theme.hpp"

#include "raster/lettering.hpp"
#include "ui/versions.hpp"

#include <array>
#include <cmath>
#include <initializer_list>
#include <string_view>

namespace relievo::ui {
namespace {

/// Nothing is indented, so the style's indent is free to carry the scale.
constexpr float kIndent = 100;

void add_font(std::string_view name, float pixels) {
    // Latin with its extensions, Greek, Cyrillic, Vietnamese, punctuation and arrows.
    static constexpr std::array<ImWchar, 11> kRanges{0x0020, 0x024F, 0x0370, 0x04FF, 0x1E00, 0x1EFF,
                                                     0x2010, 0x2026, 0x2190, 0x2193, 0};
    const std::string_view bytes = font_file(name);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                               static_cast<int>(bytes.size()), std::round(pixels), &config,
                                               kRanges.data());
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
}

} // namespace

void apply_theme(float scale, float density) {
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
    add_font("regular", 16 * scale);
    add_font("regular", 14 * scale);
    add_font("bold", 13 * scale);
    add_font("bold", 18 * scale);
}

float dp(float units) {
    return std::round(units * ImGui::GetStyle().IndentSpacing / kIndent);
}

UseFont::UseFont(Font font) {
    push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
}

} // namespace relievo::ui
