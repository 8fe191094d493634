#include "layers/legend.hpp"
#include "picture/video.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

namespace relievo::ui {
namespace {

void draw_pixels(glm::ivec2& resolution, const ScreenRect& view) {
    label_before(tr("Pixels"));
    for (const int axis : {0, 1}) {
        ImGui::SetNextItemWidth(dp(62));
        ImGui::InputInt(axis == 0 ? "×##width" : "##height", &resolution[axis], 0, 0,
                        ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine();
    }
    resolution = glm::clamp(resolution, static_cast<int>(kResolutionLimits.low),
                            static_cast<int>(kResolutionLimits.high));
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    if (!begin_choice("sizes", "")) {
        return;
    }
    const glm::ivec2 window(view.size.x, view.size.y);
    for (const auto& [name, size] : {std::pair(N_("The window"), window),
                                     {N_("Twice the window"), 2 * window},
                                     {"HD", glm::ivec2(1280, 720)},
                                     {N_("Full HD"), glm::ivec2(1920, 1080)},
                                     {"4K", glm::ivec2(3840, 2160)},
                                     {N_("Square"), glm::ivec2(2048)}}) {
        resolution = selectable(name) ? size : resolution;
    }
    ImGui::EndCombo();
}

/// Enough of the files that a tour writes to tell whether it would replace an earlier one's.
Paths some_frames(const std::filesystem::path& file, const Scene& scene) {
    Paths files;
    for (int number = 1; number <= (is_video(file) ? 1 : count_frames(scene)); number += 1 + (number / 4)) {
        files.push_back(frame_file(file, scene, number - 1));
    }
    return files;
}

/// A row of buttons, of which one is lit.
template <class Value>
void draw_options(const char* label, Value& value,
                  std::initializer_list<std::pair<const char*, Value>> choices) {
    label_before(tr(label));
    const UseFont small(Font::Small);
    const float width = split_width(static_cast<int>(choices.size()));
    for (const auto& [name, choice] : choices) {
        value = toggle_button(name, value == choice, width) ? choice : value;
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void draw_paper_choice(PictureSettings& picture) {
    const glm::dvec2 paper = picture.paper_mm.value_or(glm::dvec2(0));
    const glm::dvec2 lying(std::max(paper.x, paper.y), std::min(paper.x, paper.y));
    const auto* named = std::ranges::find(kPapers, lying, &Named<glm::dvec2>::value);
    const std::string custom =
        picture.paper_mm ? fmt::format("{:g} × {:g} mm", paper.x, paper.y) : tr("None: for a screen");
    label_before(tr("Paper"));
    if (!begin_choice("Paper", named != kPapers.end() ? tr(named->label) : custom)) {
        return;
    }
    if (selectable(N_("None: for a screen"), !picture.paper_mm)) {
        picture.paper_mm.reset();
    }
    for (const auto& each : kPapers) {
        if (selectable(each.label, &each == named)) {
            picture.paper_mm = paper.y > paper.x ? glm::dvec2(each.value.y, each.value.x) : each.value;
        }
    }
    ImGui::EndCombo();
}

void draw_page_group(PictureSettings& picture, Sliders& sliders, const ScreenRect& view) {
    draw_paper_choice(picture);
    if (auto& paper = picture.paper_mm) {
        bool portrait = paper->y > paper->x;
        draw_options(N_("Way up"), portrait, {{N_("Landscape"), false}, {N_("Portrait"), true}});
        *paper = portrait != (paper->y > paper->x) ? glm::dvec2(paper->y, paper->x) : *paper;
        if (const auto dpi = sliders.draw({.label = N_("Dots per inch"),
                                           .ends = {72, 600},
                                           .limits = kDpiLimits,
                                           .whole = true,
                                           .help = tr("It is written into the file.")},
                                          picture.dpi.value_or(PictureSettings::kUsualDpi))) {
            picture.dpi = static_cast<int>(*dpi);
        }
    } else {
        draw_pixels(picture.resolution, view);
    }
    Layout layout = picture.chosen_layout();
    choose(N_("Layout"), layout, kLayouts);
    if (layout != picture.chosen_layout()) { // It has its own places for everything.
        picture.layout = layout;
        picture.frame.reset();
        picture.legend_at = picture.scale_bar_at = picture.north_arrow_at = std::nullopt;
    }
    const PageAreas areas = PageAreas::of(picture, {});
    const double margin =
        areas.map.low.x * areas.unit * kInchMm / picture.dpi.value_or(PictureSettings::kUsualDpi);
    if (const auto wider =
            sliders.draw({.label = N_("Margin"),
                          .ends = {0, std::ceil(0.2 * std::min(areas.size.x, areas.size.y) * areas.unit *
                                                kInchMm / picture.dpi.value_or(PictureSettings::kUsualDpi))},
                          .limits = {0, kSheetLimits.high},
                          .unit = " mm",
                          .help = tr("Bare paper on every side.")},
                         picture.margin_mm.value_or(std::round(10 * margin) / 10))) {
        picture.margin_mm = wider;
    }
    if (bool framed = picture.framed(); checkbox(N_("Frame"), &framed)) {
        picture.frame = framed;
    }
    ImGui::SameLine(0, dp(16));
    checkbox(N_("Transparent"), &picture.transparent);
    tooltip(tr("Leave the sky and the paper out of a PNG."));
}

void draw_words_group(MapText& words, PictureSheet& state) {
    draw_words(words);
    for (std::size_t i = 0; i < words.labels.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool removed = button("×##remove label", {ImGui::GetFrameHeight(), 0});
        ImGui::SameLine();
        if (state.new_label == i) {
            state.new_label.reset();
            ImGui::SetWindowFocus(); // Dear ImGui 1.90.1 focuses fields only in the focused window.
            ImGui::SetKeyboardFocusHere();
        }
        words.labels[i].words =
            text_field(N_("Label"), words.labels[i].words, tr("A name")).value_or(words.labels[i].words);
        ImGui::PopID();
        if (removed) {
            words.labels.erase(words.labels.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    caption(tr("Double-click the map to label a place."));
}

void draw_key_choices(const Context& context, bool& legend, bool& scale_bar, bool& north_arrow) {
    ImGui::BeginDisabled(legend_of(*context.model.terrain, context.scene, context.model.annotations).empty());
    checkbox(N_("Legend"), &legend, dp(136));
    ImGui::EndDisabled();
    ImGui::SameLine(dp(140));
    checkbox(N_("Scale bar"), &scale_bar);
    checkbox(N_("North arrow"), &north_arrow, dp(136));
}

void draw_keys_group(const Context& context) {
    PictureSettings& picture = context.scene.picture;
    draw_key_choices(context, picture.legend, picture.scale_bar, picture.north_arrow);
    ImGui::SameLine(dp(140));
    if (checkbox(N_("Contour heights"), &picture.contour_labels)) {
        context.scene.look.contours |= picture.contour_labels;
    }
    if (!picture.legend_at && !picture.scale_bar_at && !picture.north_arrow_at) {
        caption(tr("Drag them on the page to move them."));
    } else if (button(N_("Put Them Back"), {split_width(1), 0})) {
        picture.legend_at = picture.scale_bar_at = picture.north_arrow_at = std::nullopt;
    }
}

void draw_quality(Quality& quality) {
    draw_options(
        N_("Quality"), quality,
        {{N_("Draft"), Quality::Draft}, {N_("Normal"), Quality::Normal}, {N_("Best"), Quality::Best}});
}

void draw_still_controls(const Context& context, PictureSheet& state, Sliders& sliders,
                         const ScreenRect& view) {
    PictureSettings& picture = context.scene.picture;
    if (open_group(N_("Page"), state.open_group)) {
        draw_page_group(picture, sliders, view);
    }
    if (open_group(N_("Words"), state.open_group)) {
        draw_words_group(context.scene.text, state);
    }
    if (open_group(N_("Legend and Scale"), state.open_group)) {
        draw_keys_group(context);
    }
    if (open_group(N_("Quality and Focus"), state.open_group)) {
        draw_quality(state.quality);
        caption(tr("Best adds light that bounces between slopes, which the preview leaves out."));
        edit_fraction(
            sliders, picture.depth_of_field, N_("Depth of field"),
            tr("Blur what is nearer or further than the ring, which you can drag. It needs perspective."),
            context.model.picture_camera.orthographic());
    }
}

void draw_video_controls(const Context& context, PictureSheet& state, Sliders& sliders,
                         const ScreenRect& view) {
    PictureSettings& picture = context.scene.picture;
    VideoSettings video = picture.video.value_or(VideoSettings());
    draw_options(N_("Motion"), picture.motion,
                 {{N_("Turn"), Motion::Turntable}, {N_("Flight"), Motion::Flight}, {N_("Day"), Motion::Day}});
    draw_duration(context.scene, picture.motion == Motion::Flight, sliders);
    draw_pixels(video.resolution, view);
    draw_quality(state.quality);
    draw_key_choices(context, video.legend, video.scale_bar, video.north_arrow);
    picture.video = video;
    if (open_group(N_("Words"), state.open_group)) {
        draw_words_group(context.scene.text, state);
    }
}

std::string_view advice(const Context& context, Document document) {
    if (document == Document::Video) {
        return tr(
            "End the name in .mp4 or .webm, which need ffmpeg, or in .png or .jpg for numbered frames.");
    }
    return context.model.terrain->dem->georeference.located
               ? tr("End the name in .png, .jpg or .pdf, or from the top view in .tif for a GeoTIFF.")
               : tr("End the name in .png, .jpg or .pdf.");
}

} // namespace

void draw_words(MapText& words) {
    for (const auto& [label, field] : {std::pair(N_("Title"), &words.title),
                                       {N_("Caption"), &words.caption},
                                       {N_("Credit"), &words.credit}}) {
        *field = text_field(label, *field, tr("None")).value_or(*field);
    }
}

void draw_picture_sheet(const Context& context, FileSheet& sheet, Document document, PictureSheet& state,
                        Sliders& sliders, const ScreenRect& view) {
    const bool video = document == Document::Video;
    if (!begin_sheet(video ? "##video" : "##picture", sheet.open)) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::clamp(window.x - dp(76), dp(420), dp(1400));
    const float height = std::clamp(window.y - dp(202), dp(120), dp(900));
    const float controls = dp(290);
    title(video ? tr("Save Video") : tr("Save Picture"));
    ImGui::BeginChild("controls", {controls, height}, {}, ImGuiWindowFlags_NoBackground);
    (video ? draw_video_controls : draw_still_controls)(context, state, sliders, view);
    ImGui::EndChild();
    ImGui::SameLine(0, dp(18));
    draw_page_preview(context, state, {width - controls - dp(18), height});

    if (draw_file_footer(context, sheet,
                         video ? ".mp4 .mov .mkv .webm .png .jpg .jpeg" : ".png .jpg .jpeg .pdf .tif .tiff",
                         advice(context, document), [&](const std::filesystem::path& file) {
                             return some_frames(file, context.scene);
                         })) {
        context.actions.emplace_back(Save{document, sheet.file(), state.quality});
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
