#include "layers/legend.hpp"
#include "picture/video.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {
namespace {

void draw_size(PictureSettings& picture, const ScreenRect& view) {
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

void draw_mark_choices(const Context& context) {
    PictureSettings& picture = context.scene.picture;
    label_before("Add");
    ImGui::BeginDisabled(legend_of(*context.model.terrain, context.scene, context.model.annotations).empty());
    checkbox("Legend", &picture.legend);
    ImGui::EndDisabled();
    ImGui::SameLine(0, dp(16));
    checkbox("Scale bar", &picture.scale_bar);
    ImGui::SameLine(0, dp(16));
    checkbox("North arrow", &picture.north_arrow);
    label_before("");
    checkbox("Transparent background", &picture.transparent);
}

std::string_view advice(const Context& context) {
    if (context.scene.picture.motion != Motion::Still) {
        return "End the name in .mp4 or .webm for a video, which needs ffmpeg, or in .png or .jpg for "
               "numbered frames.";
    }
    return context.model.terrain->dem->georeference.located
               ? "End the name in .png or .jpg, or from the top view in .tif for a GeoTIFF."
               : "End the name in .png or .jpg.";
}

} // namespace

void draw_picture_sheet(const Context& context, FileSheet& sheet, Quality& quality, Sliders& sliders,
                        const ScreenRect& view) {
    if (!begin_sheet("##picture", sheet.open)) {
        return;
    }
    PictureSettings& picture = context.scene.picture;
    title(picture.motion == Motion::Still ? "Save Picture" : "Save Video");
    ImGui::Dummy({dp(kSheetWidth), dp(2)});
    const Motion motion = picture.motion;
    draw_radios("Motion", picture.motion,
                {{"Still", Motion::Still},
                 {"Turntable", Motion::Turntable},
                 {"Flight", Motion::Flight},
                 {"Day", Motion::Day}});
    if ((motion == Motion::Still) != (picture.motion == Motion::Still)) {
        sheet.name(std::filesystem::path(sheet.text.data())
                       .replace_extension(motion == Motion::Still ? ".mp4" : ".png"));
        quality = motion == Motion::Still ? Quality::Normal : Quality::Best;
    }
    if (picture.motion != Motion::Still) {
        label_before("");
        ImGui::BeginGroup();
        draw_duration(context.scene, picture.motion == Motion::Flight, sliders);
        ImGui::EndGroup();
    }
    draw_size(picture, view);
    draw_radios("Quality", quality,
                {{"Draft", Quality::Draft}, {"Normal", Quality::Normal}, {"Best", Quality::Best}});
    draw_mark_choices(context);

    if (draw_file_footer(
            context, sheet, ".png .jpg .jpeg .tif .tiff .mp4 .mov .mkv .webm", advice(context),
            [&](const std::filesystem::path& file) { return Paths{picture_file(file, context.scene, 0)}; })) {
        context.actions.emplace_back(Save{Document::Picture, sheet.file(), quality});
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
