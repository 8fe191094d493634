#include "scene/picture_settings.hpp"

#include <algorithm>
#include <utility>

#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr double kShorterSide = 720;

/// Takes a strip off the top or the bottom of `area`, and returns it.
Bounds take_top(Bounds& area, double height) {
    const double top = std::exchange(area.low.y, area.low.y + height);
    return {{area.low.x, top}, {area.high.x, area.low.y}};
}

Bounds take_bottom(Bounds& area, double height) {
    const double bottom = std::exchange(area.high.y, area.high.y - height);
    return {{area.low.x, area.high.y}, {area.high.x, bottom}};
}

void divide_page(PageAreas& page, const PictureSettings& picture, const MapText& text) {
    const double title = text.title.empty() ? 0 : 1;
    const double caption = text.caption.empty() ? 0 : 1;
    const double keys = picture.legend || picture.scale_bar || picture.north_arrow ? 1 : 0;
    Bounds& rest = page.map;
    page.words = page.keys = page.credit = rest;
    switch (picture.chosen_layout()) {
    case Layout::Plain:
        break;
    case Layout::Atlas:
        page.words = take_top(rest, (48 * title) + (26 * caption));
        take_top(rest, 14 * std::max(title, caption));
        page.credit = take_bottom(rest, 18);
        page.keys = take_bottom(rest, 46 * keys);
        take_bottom(rest, 16 * keys);
        break;
    case Layout::Gallery:
        page.credit = take_bottom(rest, 20);
        page.keys = take_bottom(rest, 46 * keys);
        take_bottom(rest, 8 * keys);
        page.words = take_bottom(rest, (60 * title) + (30 * caption));
        take_bottom(rest, 12 * std::max(title, caption));
        break;
    case Layout::Column: {
        Bounds column = rest;
        column.low.x = rest.high.x - (0.24 * rest.size().x);
        rest.high.x = column.low.x - (0.035 * rest.size().x);
        page.credit = take_bottom(column, 0.07 * column.size().y);
        page.keys = take_bottom(column, 0.56 * column.size().y * keys);
        page.words = column;
        break;
    }
    }
}

} // namespace

PictureSettings PictureSettings::effective() const {
    if (motion == Motion::Still) {
        return *this;
    }
    const VideoSettings own = video.value_or(VideoSettings{resolution, legend, scale_bar, north_arrow});
    return {.resolution = own.resolution,
            .transparent = transparent && !video,
            .legend = own.legend,
            .scale_bar = own.scale_bar,
            .north_arrow = own.north_arrow,
            .motion = motion,
            .seconds = seconds,
            .frames_per_second = frames_per_second,
            .any_name = any_name};
}

PageAreas PageAreas::of(const PictureSettings& picture, const MapText& text) {
    constexpr double kMinLegibleUnit = 0.6;
    const glm::dvec2 pixels = picture.pixels();
    const double shorter = std::min(pixels.x, pixels.y);
    const bool plain = picture.chosen_layout() == Layout::Plain;
    PageAreas page{.unit =
                       std::max(plain && !picture.paper_mm ? kMinLegibleUnit : 0, shorter / kShorterSide)};
    page.size = pixels / page.unit;

    const double usual = plain ? 0 : 40;
    const double margin = picture.margin_mm ? *picture.margin_mm / kInchMm *
                                                  picture.dpi.value_or(PictureSettings::kUsualDpi) / page.unit
                                            : usual;
    page.map =
        Bounds{glm::dvec2(0), page.size}.grown(glm::dvec2(-std::min(margin, 0.3 * shorter / page.unit)));
    divide_page(page, picture, text);

    const glm::dvec2 low = glm::min(glm::round(page.map.low * page.unit), pixels - 1.0);
    page.map = {low / page.unit, glm::max(glm::round(page.map.high * page.unit), low + 1.0) / page.unit};
    return page;
}

} // namespace relievo
