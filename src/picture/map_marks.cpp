#include "picture/map_marks.hpp"

#include "core/round_step.hpp"
#include "core/strings.hpp"
#include "terrain/unit_formatter.hpp"
#include "text/rasterize.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <functional>

namespace relievo {
namespace {

constexpr Rgba kInk{32, 36, 43, 255};
constexpr Rgba kFaintInk{92, 98, 108, 255};
constexpr Rgba kPaper{255, 255, 255, 220};
constexpr double kMargin = 16;
constexpr double kPadding = 12;
constexpr double kLabelHeight = 14;

/// Pixels to a unit of the marks: the shorter side has 720, unless that would be too small to read.
double legible_unit(glm::ivec2 pixels) {
    return std::max(0.6, std::min(pixels.x, pixels.y) / 720.0);
}

/// Paints smooth shapes over a picture.
class Painter {
public:
    /// It keeps `footer` pixels at the bottom clear.
    Painter(Image& picture, double unit, double footer = 0)
        : picture_(&picture), unit_(unit), footer_(footer) {}

    [[nodiscard]] double unit() const { return unit_; }
    [[nodiscard]] glm::dvec2 size() const {
        return (glm::dvec2(picture_->size()) - glm::dvec2(0, footer_)) / unit_;
    }

    /// `distance` is negative inside the shape, which lies within `bounds`.
    void shape(const Bounds& bounds, const std::function<double(glm::dvec2)>& distance,
               const std::function<Rgba(glm::dvec2)>& colour) {
        const CellRect pixels =
            CellRect{bounds.low * unit_, bounds.high * unit_}.grown(1).clipped(full_rect(picture_->size()));
        for (int y = pixels.begin.y; y < pixels.end.y; ++y) {
            for (int x = pixels.begin.x; x < pixels.end.x; ++x) {
                const glm::dvec2 at = (glm::dvec2(x, y) + 0.5) / unit_;
                blend({x, y}, colour(at), std::clamp(0.5 - (distance(at) * unit_), 0.0, 1.0));
            }
        }
    }

    void box(const Bounds& bounds, double radius, const std::function<Rgba(glm::dvec2)>& colour) {
        const auto distance = [&](glm::dvec2 at) {
            const glm::dvec2 beyond = glm::abs(at - bounds.centre()) - bounds.size() / 2.0 + radius;
            return glm::length(glm::max(beyond, 0.0)) + std::min(std::max(beyond.x, beyond.y), 0.0) - radius;
        };
        shape(bounds, distance, colour);
    }
    void box(const Bounds& bounds, double radius, Rgba colour) {
        box(bounds, radius, [=](glm::dvec2) { return colour; });
    }

    /// Clockwise.
    void triangle(const std::array<glm::dvec2, 3>& corners, Rgba colour) {
        Bounds bounds;
        std::ranges::for_each(corners, [&](glm::dvec2 corner) { bounds.include(corner); });
        const auto distance = [&](glm::dvec2 at) {
            const auto outside = [&](int i) {
                const glm::dvec2 along = glm::normalize(corners.at((i + 1) % 3) - corners.at(i));
                return glm::dot(at - corners.at(i), glm::dvec2(along.y, -along.x));
            };
            return std::max({outside(0), outside(1), outside(2)});
        };
        shape(bounds, distance, [=](glm::dvec2) { return colour; });
    }

    [[nodiscard]] double width(std::string_view words, double height, bool bold = false) const {
        return rasterize_text(words, height * unit_, bold).columns() / unit_;
    }

    /// `anchor` is the point of the text, in fractions of its size, that goes `at`.
    void text(std::string_view words, glm::dvec2 at, glm::dvec2 anchor, double height, Rgba colour,
              bool bold = false) {
        const Grid<std::uint8_t> cover = rasterize_text(words, height * unit_, bold);
        const glm::ivec2 corner(glm::round(at * unit_ - anchor * glm::dvec2(cover.size())));
        const CellRect pixels = CellRect{corner, corner + cover.size()}.clipped(full_rect(picture_->size()));
        for (int y = pixels.begin.y; y < pixels.end.y; ++y) {
            for (int x = pixels.begin.x; x < pixels.end.x; ++x) {
                blend({x, y}, colour, cover[glm::ivec2(x, y) - corner] / 255.0);
            }
        }
    }

private:
    void blend(glm::ivec2 at, Rgba colour, double cover) {
        Rgba& pixel = (*picture_)[at];
        const double over = cover * colour.a / 255;
        const double under = (1 - over) * pixel.a / 255;
        if (over > 0) {
            pixel = glm::dvec4((glm::dvec3(colour) * over + glm::dvec3(pixel) * under) / (over + under),
                               255 * (over + under)) +
                    0.499;
        }
    }

    Image* picture_;
    double unit_;
    double footer_;
};

constexpr double kLegendLine = 17;
constexpr double kBarHeight = 170;
constexpr double kScaleHeight = (2 * kLegendLine) + kBarHeight + 18;
constexpr double kScaleGap = 12;
constexpr double kSwatchLine = 20;

double width_of(const Painter& paint, const Legend::Scale& scale) {
    double width = std::max(paint.width(scale.title, 15, true), paint.width(scale.unit, 13));
    for (const Legend::Scale::Tick& tick : scale.ticks) {
        width = std::max(width, 22 + paint.width(tick.label, 13));
    }
    return width;
}

/// The scales stand side by side, over the swatches and the contours.
glm::dvec2 size_of(const Painter& paint, const Legend& legend) {
    glm::dvec2 size(-kScaleGap, legend.scales.empty() ? 0 : kScaleHeight);
    for (const Legend::Scale& scale : legend.scales) {
        size.x += kScaleGap + width_of(paint, scale);
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        size = {std::max(size.x, 22 + paint.width(swatch.label, 13)), size.y + kSwatchLine};
    }
    if (!legend.contour_interval.empty()) {
        size = {
            std::max({size.x, paint.width("Contours", 13, true), paint.width(legend.contour_interval, 13)}),
            size.y + (2 * kLegendLine)};
    }
    return size;
}

void draw_scale(Painter& paint, const Legend::Scale& scale, glm::dvec2 corner) {
    paint.text(scale.title, corner, {0, 0}, 15, kInk, true);
    paint.text(scale.unit, corner + glm::dvec2(0, kLegendLine), {0, 0}, 13, kFaintInk);
    const glm::dvec2 top = corner + glm::dvec2(1, (2 * kLegendLine) + 10);
    const Bounds bar{top, top + glm::dvec2(14, kBarHeight)};
    paint.box(bar.grown(glm::dvec2(0.7)), 0, kFaintInk);
    paint.box(bar, 0, [&](glm::dvec2 at) {
        const auto bands = static_cast<double>(scale.colours.size());
        return scale.colours[static_cast<std::size_t>(
            std::clamp((bar.high.y - at.y) / kBarHeight * bands, 0.0, bands - 1))];
    });
    for (const Legend::Scale::Tick& tick : scale.ticks) {
        const glm::dvec2 at(bar.high.x, bar.high.y - (tick.fraction * kBarHeight));
        paint.box({at - glm::dvec2(0, 0.5), at + glm::dvec2(4, 0.5)}, 0, kInk);
        paint.text(tick.label, at + glm::dvec2(7, 0), {0, 0.5}, 13, kInk);
    }
}

void draw_legend(Painter& paint, const Legend& legend) {
    const glm::dvec2 size = size_of(paint, legend);
    const glm::dvec2 corner = paint.size() - kMargin - kPadding - size;
    paint.box(Bounds{corner, corner + size}.grown(glm::dvec2(kPadding)), 7, kPaper);
    glm::dvec2 pen = corner;
    for (const Legend::Scale& scale : legend.scales) {
        draw_scale(paint, scale, pen);
        pen.x += width_of(paint, scale) + kScaleGap;
    }
    pen = corner + glm::dvec2(0, legend.scales.empty() ? 0 : kScaleHeight + 2);
    for (const Legend::Swatch& swatch : legend.swatches) {
        const Bounds box{pen + glm::dvec2(1, 2), pen + glm::dvec2(15, 16)};
        if (!swatch.heading) {
            paint.box(box.grown(glm::dvec2(0.7)), 0, kFaintInk);
            paint.box(box, 0, swatch.colour);
        }
        paint.text(swatch.label, {pen.x + (swatch.heading ? 0 : 22), box.centre().y}, {0, 0.5}, 13, kInk,
                   swatch.heading);
        pen.y += kSwatchLine;
    }
    if (!legend.contour_interval.empty()) {
        paint.text("Contours", pen, {0, 0}, 13, kInk, true);
        paint.text(legend.contour_interval, pen + glm::dvec2(0, kLegendLine - 1), {0, 0}, 13, kInk);
    }
}

void draw_scale_bar(Painter& paint, const ScaleBar& scale) {
    const double per_unit = scale.per_pixel * paint.unit();
    const double limit = std::min(240.0, paint.size().x / 3) * per_unit;
    const Unit unit = scale.units ? ground_unit(*scale.units, limit) : Unit{1, " scene units"};
    const double length = unit.size * round_step(limit / unit.size);
    const std::string label =
        fmt::format("{:g}{}{}", length / unit.size, unit.symbol, scale.uniform ? "" : " at the centre");
    const glm::dvec2 size(std::max(length / per_unit, paint.width(label, 13)), 26);
    const glm::dvec2 corner(kMargin + kPadding, paint.size().y - kMargin - kPadding - size.y);
    paint.box(Bounds{corner, corner + size}.grown({kPadding, kPadding - 2}), 7, kPaper);
    paint.text(label, corner, {0, 0}, 13, kInk);

    const Bounds bar{corner + glm::dvec2(0, 19), corner + glm::dvec2(length / per_unit, 25)};
    const int parts = label.front() == '2' ? 4 : 5; // A length of 2 in quarters, and of 1 or 5 in fifths.
    paint.box(bar, 0, kInk);
    for (int part = 1; part < parts; part += 2) {
        const auto along = [&](int count) { return bar.low.x + (bar.size().x * count / parts); };
        paint.box({{along(part), bar.low.y + 1}, {std::min(along(part + 1), bar.high.x - 1), bar.high.y - 1}},
                  0, Rgba(255));
    }
}

void draw_north_arrow(Painter& paint, double degrees) {
    constexpr double kRadius = 30;
    const glm::dvec2 centre(paint.size().x - kMargin - kRadius, kMargin + kRadius);
    const glm::dvec2 north(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)));
    const glm::dvec2 east(-north.y, north.x);
    paint.box(Bounds{centre, centre}.grown(glm::dvec2(kRadius)), kRadius, kPaper);
    const glm::dvec2 tip = centre + north * 9.0;
    const glm::dvec2 notch = centre - north * 14.0;
    paint.triangle({tip, notch + east * 9.0 - north * 7.0, notch - east * 0.4}, kFaintInk);
    paint.triangle({tip, notch, notch - east * 9.0 - north * 7.0}, kInk);
    paint.text("N", centre + north * 18.0, {0.5, 0.5}, 14, kInk, true);
}

/// In the bottom right corner, on as many lines as it takes. Returns their height.
double draw_credit(Painter& paint, std::string_view credit) {
    constexpr double kText = 12;
    constexpr double kLine = 14;
    constexpr double kInset = 5;
    std::vector<std::string> lines;
    double width = 0;
    for (const std::string_view word : split(credit, " ")) {
        const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back(), word);
        if (lines.empty() || paint.width(longer, kText) > paint.size().x - (2 * kInset)) {
            lines.emplace_back(word);
        } else {
            lines.back() = longer;
        }
        width = std::max(width, paint.width(lines.back(), kText));
    }
    const glm::dvec2 size(width + (2 * kInset), (kLine * static_cast<double>(lines.size())) + 4);
    glm::dvec2 pen = paint.size() - size;
    paint.box({pen, paint.size() + kInset}, 3, kPaper);
    pen += glm::dvec2(kInset, 3);
    for (const std::string& line : lines) {
        paint.text(line, pen, {0, 0}, kText, kInk);
        pen.y += kLine;
    }
    return size.y;
}

void draw_marker(Painter& paint, const Marker& marker) {
    const auto disc = [&](double radius, Rgba colour) {
        paint.box(Bounds{marker.at, marker.at}.grown(glm::dvec2(radius)), radius, colour);
    };
    if (marker.handle) {
        disc(marker.radius() + 1, kInk);
        disc(marker.radius(), marker.colour());
    }
    if (!marker.label.empty()) {
        const glm::dvec2 start = marker.label_at();
        paint.box(Bounds{start, start + glm::dvec2(paint.width(marker.label, kLabelHeight), 0)}.grown({4, 9}),
                  4, kLabelBacking);
        paint.text(marker.label, start, {0, 0.5}, kLabelHeight, Rgba(240, 242, 245, 255));
    }
}

} // namespace

glm::dvec2 marking_size(glm::ivec2 pixels) {
    return glm::dvec2(pixels) / legible_unit(pixels);
}

glm::dvec2 marker_label_size(std::string_view words) {
    return {rasterize_text(words, kLabelHeight, false).columns(), kLabelHeight};
}

void draw_marks(Image& picture, const MapMarks& marks) {
    const double unit = legible_unit(picture.size());
    Painter places(picture, unit);
    for (const Marker& marker : marks.markers) {
        draw_marker(places, marker);
    }
    const double footer =
        marks.credit.empty() ? 0 : unit * (draw_credit(places, marks.credit) - (kMargin / 2));
    // The legend fits under the north arrow, and leaves half of the width to the scale bar.
    const glm::dvec2 room =
        glm::max(size_of(places, marks.legend) * glm::dvec2(2, 1) + glm::dvec2(80, 140), 400.0);
    Painter paint(picture, std::min({unit, picture.columns() / room.x, picture.rows() / room.y}), footer);
    if (!marks.legend.empty()) {
        draw_legend(paint, marks.legend);
    }
    if (marks.scale_bar) {
        draw_scale_bar(paint, *marks.scale_bar);
    }
    if (marks.north) {
        draw_north_arrow(paint, *marks.north);
    }
}

} // namespace relievo
