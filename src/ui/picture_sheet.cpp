#include "core/text.hpp"
#include "export/video.hpp"
#include "raster/picture_file.hpp"
#include "terrain/style.hpp"
#include "ui/panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace relievo::ui {
namespace {

constexpr float kWidth = 470;

void draw_size(PictureSettings& picture, const Area& view) {
    label_before("Size");
    for (const int axis : {0, 1}) {
        ImGui::SetNextItemWidth(dp(72));
        ImGui::InputInt(axis == 0 ? "×##width" : "##height", &picture.resolution[axis], 0, 0,
                        ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine();
    }
    picture.resolution = glm::clamp(picture.resolution, static_cast<int>(kResolutionLimits.low),
                                    static_cast<int>(kResolutionLimits.high));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (!begin_choice("sizes", "Usual sizes")) {
        return;
    }
    const glm::ivec2 window(view.size.x, view.size.y);
    for (const auto& [name, size] : {std::pair("The window", window),
                                     {"Twice the window", 2 * window},
                                     {"Full HD", glm::ivec2(1920, 1080)},
                                     {"4K", glm::ivec2(3840, 2160)},
                                     {"Square", glm::ivec2(2048)},
                                     {"A4 at 300 dpi", glm::ivec2(3508, 2480)},
                                     {"A1 at 300 dpi", glm::ivec2(9933, 7016)}}) {
        picture.resolution = ImGui::Selectable(name) ? size : picture.resolution;
    }
    ImGui::EndCombo();
}

template <class Value>
void draw_radios(const char* label, Value& value,
                 std::initializer_list<std::pair<const char*, Value>> choices) {
    label_before(label);
    for (const auto& [name, choice] : choices) {
        value = ImGui::RadioButton(name, value == choice) ? choice : value;
        ImGui::SameLine(0, dp(16));
    }
    ImGui::NewLine();
}

void draw_marks(const Context& context) {
    PictureSettings& picture = context.scene.picture;
    label_before("Add");
    ImGui::BeginDisabled(!legend_of(*context.status.terrain, context.scene.look));
    ImGui::Checkbox("Legend", &picture.legend);
    ImGui::EndDisabled();
    ImGui::SameLine(0, dp(16));
    ImGui::Checkbox("Scale bar", &picture.scale_bar);
    ImGui::SameLine(0, dp(16));
    ImGui::Checkbox("North arrow", &picture.north_arrow);
    label_before("");
    ImGui::Checkbox("Transparent background", &picture.transparent);
}

std::string_view advice(const Context& context) {
    if (context.scene.picture.motion != Motion::Still) {
        return "End the name in .mp4 or .webm for a video, which needs ffmpeg, or in .png or .jpg for "
               "numbered frames.";
    }
    return context.status.terrain->dem->georeference.located
               ? "End the name in .png or .jpg, or from the top view in .tif for a GeoTIFF."
               : "End the name in .png or .jpg.";
}

} // namespace

void PictureSheet::name(const std::filesystem::path& file) {
    text = {};
    file.string().copy(text.data(), text.size() - 1);
}

void draw_picture_sheet(const Context& context, PictureSheet& sheet, Sliders& sliders, const Area& view) {
    if (!begin_sheet("##picture", sheet.open)) {
        return;
    }
    PictureSettings& picture = context.scene.picture;
    title("Save Picture");
    ImGui::Dummy({dp(kWidth), dp(2)});
    const Motion motion = picture.motion;
    draw_radios("Motion", picture.motion,
                {{"Still", Motion::Still}, {"Turntable", Motion::Turntable}, {"Flight", Motion::Flight}});
    if ((motion == Motion::Still) != (picture.motion == Motion::Still)) {
        sheet.name(std::filesystem::path(sheet.text.data())
                       .replace_extension(motion == Motion::Still ? ".mp4" : ".png"));
        sheet.quality = motion == Motion::Still ? Quality::Normal : Quality::Best;
    }
    if (picture.motion != Motion::Still) {
        label_before("");
        draw_duration(picture, sliders);
    }
    draw_size(picture, view);
    draw_radios("Quality", sheet.quality,
                {{"Draft", Quality::Draft}, {"Normal", Quality::Normal}, {"Best", Quality::Best}});
    draw_marks(context);

    label_before("File");
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - dp(98));
    bool confirmed =
        ImGui::InputText("##file", sheet.text.data(), sheet.text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (ImGui::Button("Browse…", {dp(90), 0})) {
        context.actions.emplace_back(Command::BrowsePicture);
    }

    const std::filesystem::path file = typed_path(sheet.text.data());
    std::error_code unreachable;
    const bool exists = std::filesystem::exists(file, unreachable);
    const bool known = picture_format(file) || is_video(file);
    label_before("");
    {
        const UseFont small(Font::Small);
        paragraph(exists && known ? "A file of this name is there already." : advice(context),
                  exists || !known ? kCaution : kDimText);
    }
    ImGui::Dummy({0, dp(2)});
    ImGui::BeginDisabled(!known);
    confirmed |= ImGui::Button(exists ? "Replace###save" : "Save###save", {dp(90), 0});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (confirmed && known) {
        context.actions.emplace_back(SavePicture{file, sheet.quality});
    }
    if (ImGui::Button("Cancel", {dp(90), 0}) || (confirmed && known)) {
        sheet.open = false;
    }
    ImGui::EndPopup();
}

void draw_saving_sheet(const Context& context) {
    const auto& saving = context.status.saving;
    bool open = saving.has_value();
    if (!begin_sheet("##saving", open)) {
        return;
    }
    if (saving) {
        title(shortened("Saving " + saving->name, dp(320)));
        ImGui::ProgressBar(static_cast<float>(saving->progress), {dp(360), dp(6)}, "");
        ImGui::Dummy({0, dp(2)});
        if (ImGui::Button("Cancel", {dp(90), 0}) || !open) {
            context.actions.emplace_back(Command::CancelSaving);
        }
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
