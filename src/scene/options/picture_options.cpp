#include "scene/options/option_kinds.hpp"

namespace relievo {
namespace {

constexpr auto kPictureOf = &Scene::picture;

std::string parse_words(Text text) {
    if (text.size() > MapText::kMaxBytes) {
        throw UsageError(tr("expected at most {} bytes of text", MapText::kMaxBytes));
    }
    return std::string(text);
}

MapText::Label parse_label(Text text) {
    const std::size_t end = text.find(',', text.find(',') + 1);
    if (end == Text::npos) {
        throw expected("X,Y,TEXT", text);
    }
    return {parse_point(text.substr(0, end)), parse_words(text.substr(end + 1))};
}

glm::dvec2 parse_paper(Text text) {
    const auto* named =
        std::ranges::find_if(kPapers, [&](const auto& paper) { return says(text, paper.key); });
    if (named == kPapers.end() && split(text, "xX").size() != 2) {
        throw expected(
            tr("{}, or millimetres such as 500x700", fmt::join(names_of(choices_of(kPapers)), ", ")), text);
    }
    // Lengths are the width and the height as typed, though the window names some sizes by them.
    return named != kPapers.end() && !Text(named->key).ends_with("in")
               ? named->value
               : parse_sides(text, {50, kSheetLimits.high}, "500x700");
}

void set_orientation(Scene& scene, Text text) {
    const bool portrait = parse_choice<bool>(text, {{"landscape", false}, {"portrait", true}});
    const auto turn = [&](auto& sides) {
        if ((sides.y > sides.x) != portrait) {
            std::swap(sides.x, sides.y);
        }
    };
    if (scene.picture.paper_mm) {
        turn(*scene.picture.paper_mm);
    } else {
        turn(scene.picture.resolution);
    }
}

/// It takes the place of a scene's paper, and of the size of its videos.
void set_resolution(Scene& scene, Text text) {
    PictureSettings& picture = scene.picture;
    picture.resolution = parse_size(text, kResolutionLimits);
    picture.paper_mm.reset();
    if (picture.video) {
        picture.video->resolution = picture.resolution;
    }
}

/// Likewise, it holds for stills and videos.
Option mark_option(Option head, bool PictureSettings::* still, bool VideoSettings::* video) {
    Option option = on_or_off(std::move(head), kPictureOf, still);
    option.apply = [apply = option.apply, still, video](Scene& scene, Text text) {
        apply(scene, text);
        if (scene.picture.video) {
            (*scene.picture.video).*video = scene.picture.*still;
        }
    };
    return option;
}

Option place_option(std::string key, std::string help, std::optional<glm::dvec2> PictureSettings::* field) {
    const auto parse = [](Text text) {
        constexpr Text kForm = N_("two fractions of the page from its top left, such as 0.1,0.85");
        const auto numbers = parse_numbers(text, 2, kForm);
        return within(numbers[0], kFractionLimits) && within(numbers[1], kFractionLimits)
                   ? glm::dvec2(numbers[0], numbers[1])
                   : throw expected(kForm, text);
    };
    return optional_setting({std::move(key), "X,Y", std::move(help)}, "auto", parse, pair_text, kPictureOf,
                            field);
}

Choices<bool VideoSettings::*> video_marks() {
    return {{"legend", &VideoSettings::legend},
            {"scale-bar", &VideoSettings::scale_bar},
            {"north-arrow", &VideoSettings::north_arrow}};
}

VideoSettings parse_video(Text text) {
    const auto parts = split(text, ",");
    VideoSettings video{parse_size(parts.front(), kResolutionLimits)};
    for (const Text mark : std::span(parts).subspan(1)) {
        video.*parse_choice(mark, video_marks()) = true;
    }
    return video;
}

std::string video_text(const VideoSettings& video) {
    std::string text = sides_text(video.resolution);
    for (const auto& [name, mark] : video_marks()) {
        text += video.*mark ? "," + name : "";
    }
    return text;
}

template <class Value>
Option optional_choice(Option head, const Choices<Value>& choices,
                       std::optional<Value> PictureSettings::* field) {
    head.choices = names_of(choices);
    return optional_setting(
        std::move(head), "auto", [=](Text text) { return parse_choice(text, choices); },
        [=](Value value) { return name_of(value, choices); }, kPictureOf, field);
}

std::vector<Option> page_options() {
    return grouped(
        N_("Pages"),
        {optional_setting(
             {.key = "paper",
              .value_name = "SIZE",
              .help = tr("a5 to a0, letter, tabloid, or WxH in millimetres, as 30x40cm or as 11x14in"),
              .excludes = "resolution"},
             "none", parse_paper, sides_text, kPictureOf, &PictureSettings::paper_mm),
         {.key = "orientation",
          .value_name = "WAY",
          .help = tr("landscape or portrait"),
          .apply = set_orientation,
          .choices = {"landscape", "portrait"}},
         optional_setting(
             {"dpi", "N", tr("Dots per inch, which are written into the file (default 300 on paper)")},
             "auto", [](Text text) { return parse_integer(text, kDpiLimits); }, number_text, kPictureOf,
             &PictureSettings::dpi),
         optional_choice({"layout", "NAME",
                          tr("plain, atlas, gallery or column (default: atlas on paper, or else plain)")},
                         choices_of(kLayouts), &PictureSettings::layout),
         optional_number({"margin", "MM", tr("Bare paper on every side (default: the layout's)")}, "auto",
                         {0, kSheetLimits.high}, kPictureOf, &PictureSettings::margin_mm),
         optional_choice({"frame", "on|off", tr("A line round the map (default: the layout's)")},
                         switch_choices(), &PictureSettings::frame),
         on_or_off({"contour-labels", "", tr("Write their heights on the heavier contours")}, kPictureOf,
                   &PictureSettings::contour_labels),
         place_option("legend-at", tr("The legend's middle, in fractions of the page from its top left"),
                      &PictureSettings::legend_at),
         place_option("scale-bar-at", tr("The same for the scale bar"), &PictureSettings::scale_bar_at),
         place_option("north-arrow-at", tr("The same for the north arrow"), &PictureSettings::north_arrow_at),
         number({"depth-of-field", "B", tr("Blur what is nearer or further than the focus")}, kFractionLimits,
                kPictureOf, &PictureSettings::depth_of_field),
         place_option("focus-at", tr("The place on the page that is sharp (default: the middle of the map)"),
                      &PictureSettings::focus_at)});
}

} // namespace

std::vector<Option> text_options() {
    const auto words = [](Option head, std::string MapText::* field) {
        return setting(std::move(head), parse_words, std::identity(), &Scene::text, field);
    };
    return grouped(
        N_("Words"),
        {words({"title", "TEXT", tr("Of a picture or a web page, and the name on a print")}, &MapText::title),
         words({"caption", "TEXT", tr("A line or a few to go with it")}, &MapText::caption),
         words({"credit", "TEXT", tr("Who made it, and from what")}, &MapText::credit),
         repeated(
             {"label", "X,Y,TEXT", tr("Name a place. Repeat it for more")}, parse_label,
             [](const MapText::Label& label) { return pair_text(label.at) + "," + label.words; },
             &Scene::text, &MapText::labels)});
}

std::vector<Option> picture_options() {
    std::vector<Option> options = grouped(
        N_("Pictures"),
        {{"resolution", "WxH",
          tr("Pixels, up to {} a side (default {})", kResolutionLimits.high,
             sides_text(PictureSettings().resolution)),
          set_resolution,
          [](const Scene& scene) { return std::vector{sides_text(scene.picture.resolution)}; }},
         on_or_off({"transparent", "", tr("Leave the background out")}, kPictureOf,
                   &PictureSettings::transparent),
         mark_option({"legend", "", tr("Add a legend")}, &PictureSettings::legend, &VideoSettings::legend),
         mark_option({"scale-bar", "", tr("Add a scale bar")}, &PictureSettings::scale_bar,
                     &VideoSettings::scale_bar),
         mark_option({"north-arrow", "", tr("Add a north arrow")}, &PictureSettings::north_arrow,
                     &VideoSettings::north_arrow),
         choice<Motion>(
             {"tour", "KIND",
              tr("turntable, flight through the viewpoints, or the day of --time: as numbered frames "
                 "or a video")},
             {{"turntable", Motion::Turntable},
              {"flight", Motion::Flight},
              {"day", Motion::Day},
              {"none", Motion::Still}},
             kPictureOf, &PictureSettings::motion),
         number({"seconds", "S", tr("Length of the tour")}, kSecondsLimits, kPictureOf,
                &PictureSettings::seconds),
         number({"fps", "N", tr("Frames a second of the tour")}, kFrameRateLimits, kPictureOf,
                &PictureSettings::frames_per_second),
         optional_setting({.key = "video", .value_name = "WxH[,MARK...]", .is_flag = false}, "auto",
                          parse_video, video_text, kPictureOf, &PictureSettings::video)});
    std::ranges::move(page_options(), std::back_inserter(options));
    return options;
}

} // namespace relievo
