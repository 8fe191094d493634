#include "ui/widgets/widgets.hpp"

#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

#include <array>

namespace relievo::ui {
namespace {

constexpr ImGuiWindowFlags kBare = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

void paint_chevron(ImVec2 middle, bool open) {
    const float lift = open ? -dp(2) : dp(2);
    const std::array<ImVec2, 3> points{{{middle.x - dp(4), middle.y - lift},
                                        {middle.x, middle.y + lift},
                                        {middle.x + dp(4), middle.y - lift}}};
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), points.size(), kDimText, ImDrawFlags_None,
                                            dp(3) / 2);
}

/// What shows of a label, in the current language.
std::string_view words_of_label(std::string_view label) {
    return tr(label.substr(0, label.find("##")));
}

/// The ID of a label, with nothing to show.
std::string unseen(std::string_view label) {
    return std::string("##").append(label);
}

} // namespace

bool button(const char* label, ImVec2 size) {
    const std::string_view words = words_of_label(label);
    size.x = size.x > 0 ? size.x : text_width(words) + (2 * ImGui::GetStyle().FramePadding.x);
    const bool clicked = ImGui::Button(unseen(label).c_str(), size);
    name_item(label);
    const ImVec2 corner = ImGui::GetItemRectMin();
    paint_fitted({corner.x + dp(2), corner.y + ((ImGui::GetItemRectSize().y - ImGui::GetFontSize()) / 2)},
                 size.x - dp(4), words,
                 ImGui::ColorConvertFloat4ToU32(ImGui::GetStyleColorVec4(ImGuiCol_Text)), 0.5F);
    return clicked;
}

bool checkbox(const char* label, bool* on, float width) {
    const std::string_view words = words_of_label(label);
    const ImGuiStyle& style = ImGui::GetStyle();
    const float indent = ImGui::GetFrameHeight() + style.ItemInnerSpacing.x;
    const float room = (width > 0 ? width : ImGui::GetContentRegionAvail().x) - indent;
    // Spaces in place of the words, so that a click on those counts.
    const auto spaces = static_cast<std::size_t>(std::clamp(room, 0.0F, text_width(words)) / text_width(" "));
    const bool clicked = ImGui::Checkbox((std::string(spaces, ' ') + "###" + label).c_str(), on);
    name_item(label);
    const ImVec2 corner = ImGui::GetItemRectMin();
    paint_fitted({corner.x + indent, corner.y + style.FramePadding.y}, room, words, kText);
    return clicked;
}

bool selectable(const char* label, bool selected) {
    const bool clicked =
        ImGui::Selectable(std::string(words_of_label(label)).append(unseen(label)).c_str(), selected);
    name_item(label);
    return clicked;
}

void heading(std::string_view words) {
    ImGui::Dummy({0, dp(2)});
    const UseFont bold(Font::Heading);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    text(words, kDimText);
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMax().x + dp(8), middle}, {right, middle},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
}

bool folding_heading(const char* name, bool& folded) {
    ImGui::Dummy({0, dp(2)});
    const UseFont bold(Font::Heading);
    ImGui::PushStyleColor(ImGuiCol_Text, kDimText);

    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const ImVec2 end(ImGui::GetCursorScreenPos().x + text_width(tr(name)),
                     ImGui::GetCursorScreenPos().y + (ImGui::GetFontSize() / 2));
    if (selectable(name)) {
        folded = !folded;
    }

    ImGui::PopStyleColor();
    ImGui::GetWindowDrawList()->AddLine({end.x + dp(8), end.y}, {right - dp(20), end.y},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    paint_chevron({right - dp(8), end.y}, !folded);
    return !folded;
}

bool group_header(const char* name, bool open) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = dp(18);
    ImGui::SetCursorScreenPos({corner.x, corner.y - dp(1)});
    ImGui::PushID(name);
    const bool clicked = ImGui::Selectable("##group", false, ImGuiSelectableFlags_None, {width, height});
    ImGui::PopID();
    name_item(name);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({corner.x, corner.y - dp(5)}, {corner.x + width, corner.y - dp(5)},
                 ImGui::GetColorU32(ImGuiCol_Separator));
    list.AddText({corner.x, corner.y}, open ? kAccent : kText, tr(name));
    paint_chevron({corner.x + width - dp(8), corner.y + dp(8)}, open);
    return clicked;
}

bool open_group(const char* name, std::string_view& open) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + dp(3));
    if (group_header(name, open == name)) {
        open = open == name ? "" : name;
    }
    return open == name;
}

bool input_field(const char* id, std::string_view hint, std::span<char> buffer, ImGuiInputTextFlags flags) {
    const bool result = ImGui::InputText(id, buffer.data(), buffer.size(), flags);
    if (const ImVec2 padding = ImGui::GetStyle().FramePadding; buffer.front() == '\0') {
        const float room = ImGui::GetItemRectSize().x - (2 * padding.x);
        paint_fitted({ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y}, room,
                     hint, kDimText);
    }
    return result;
}

std::optional<std::string> text_field(const char* label, const std::string& current,
                                      const std::string& hint) {
    std::array<char, 1001> buffer{};
    current.copy(buffer.data(), buffer.size() - 1);
    label_before(tr(label));
    ImGui::PushID(label);
    const bool edited = input_field("##field", hint, buffer, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    name_item(label);
    return edited ? std::optional<std::string>(buffer.data()) : std::nullopt;
}

void label_before(std::string_view words) {
    ImGui::AlignTextToFramePadding();
    fitted_text(words, dp(79), kDimText);
    ImGui::SameLine(ImGui::GetCursorStartPos().x + dp(82));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool begin_choice(const char* id, const std::string& current, ImU32 colour) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - (1.5F * padding.x);
    // A file's name may be far too long, and is then better cut than set small.
    const std::string shown = text_width(current) < 1.5F * room ? current : shortened(current, room);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    name_rect(id, corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(10), dp(8)});
    const bool open = ImGui::BeginCombo(unseen(id).c_str(), "", ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleVar();
    paint_fitted({corner.x + padding.x, corner.y + padding.y}, room, shown, colour, 0, &list);

    return open;
}

bool switch_before_slider(const char* id, bool on, std::string_view help) {
    checkbox(id, &on);
    tooltip(help);
    ImGui::SameLine();
    return on;
}

bool toggle_button(const char* label, bool on, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool clicked = button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return clicked;
}

bool text_row(const void* id, std::string_view words) {
    ImGui::PushID(id);
    const bool chosen = ImGui::Selectable("##row");
    ImGui::PopID();
    ImGui::SameLine(0, 0);
    text(words);
    return chosen;
}

void tooltip(std::string_view words) {
    if (!hovered_for_tooltip()) {
        return;
    }
    // Beside the window where there is room, so that it hides no value.
    if (const float beside = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + dp(6);
        beside + dp(340) < ImGui::GetIO().DisplaySize.x) {
        ImGui::SetNextWindowPos({beside, ImGui::GetItemRectMin().y});
    }
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(10), dp(7)});
    ImGui::BeginTooltip();
    {
        const UseFont small(Font::Small);
        paragraph(words, kText, dp(310));
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

float split_width(int count) {
    const auto items = static_cast<float>(count);
    return (ImGui::GetContentRegionAvail().x - ((items - 1) * ImGui::GetStyle().ItemSpacing.x)) / items;
}

Pane::Pane(const char* id, const ScreenRect& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.origin);
    ImGui::SetNextWindowSize(area.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    name_rect(std::string_view(id).substr(2), area.origin, area.point({1, 1}, 0));
    ImGui::Begin(id, nullptr, kBare | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
    ImGui::PopStyleVar(2);
}

Pane::Pane(const char* id, const ScreenRect& area, ImVec2 anchor, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.point(anchor, dp(14)), ImGuiCond_Always, anchor);
    ImGui::SetNextWindowBgAlpha(0.94F);
    ImGui::Begin(id, nullptr,
                 kBare | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav | flags);
}

bool begin_sheet(const char* id, bool& open) {
    if (open && !ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {window.x, std::max(window.y - dp(16), 1.0F)}); // Then it scrolls.
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(22), dp(18)});
    const bool visible = ImGui::BeginPopupModal(id, nullptr, kBare | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    // The Escape that closes one sheet must not also close the one that it uncovers.
    if (visible && (!open || (key_pressed(ImGuiKey_Escape) && !ImGui::IsWindowAppearing()))) {
        open = false;
        ImGui::CloseCurrentPopup();
    }
    return visible;
}

} // namespace relievo::ui
