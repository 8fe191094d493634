#include "picture/page/map_keys.hpp"

#include "core/round_step.hpp"
#include "core/translation.hpp"
#include "terrain/unit_formatter.hpp"
#include "text/typesetting.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr double kKeyText = 10.5;
constexpr double kKeyLine = 15;

/// Adds it, and makes the key large enough for it. Returns its size.
glm::dvec2 add_text(MapKey& key, Lettering text) {
    const glm::dvec2 size = size_of(text);
    key.size = glm::max(key.size, text.at + (1.0 - text.anchor) * size);
    key.drawing.emplace_back(std::move(text));
    return size;
}

/// The colours run along `axis`: to the right, or up.
void add_bar(MapKey& key, const Legend::Scale& scale, const Bounds& bar, int axis, const Inks& inks) {
    const auto position = [&](double fraction) {
        return std::lerp(bar.low[axis], bar.high[axis], axis == 0 ? fraction : 1 - fraction);
    };
    for (std::size_t i = 0; i < scale.colours.size(); ++i) {
        Bounds rest = bar; // Each lies over the last, so that no paper shows between them.
        (axis == 0 ? rest.low.x : rest.high.y) =
            position(static_cast<double>(i) / static_cast<double>(scale.colours.size()));
        key.drawing.emplace_back(Figure::box(rest, scale.colours[i]));
    }
    key.drawing.emplace_back(Figure::outline(bar, inks.faint, 0.6));
    key.size = glm::max(key.size, bar.high);
    const glm::dvec2 out = axis == 0 ? glm::dvec2(0, 1) : glm::dvec2(1, 0);
    double clear = -std::numeric_limits<double>::infinity();
    for (const Legend::Scale::Tick& tick : scale.ticks) {
        glm::dvec2 at = bar.high;
        at[axis] = position(tick.fraction);
        key.drawing.emplace_back(Figure{{at, at + 3.0 * out}, {}, inks.strong, 0.7});
        const Lettering label{tick.label,
                              {kKeyText - (axis == 0 ? 1 : 0), 400, inks.strong},
                              at + out * (axis == 0 ? 3.5 : 6),
                              0.5 * (1.0 - out)};
        if (axis == 1 || at.x - (size_of(label).x / 2) > clear) {
            clear = at.x + (add_text(key, label).x / 2) + 3;
        }
    }
}

/// The swatches and the contours, `rows` to a column.
void add_swatches(MapKey& key, const Legend& legend, glm::dvec2 corner, std::size_t rows, const Inks& inks) {
    std::size_t row = 0;
    const auto add_row = [&](const std::string& words, bool heading) {
        if (row == rows) {
            corner.x = key.size.x + 14;
            row = 0;
        }
        const glm::dvec2 middle = corner + glm::dvec2(0, (static_cast<double>(row++) + 0.5) * kKeyLine);
        add_text(key, {words,
                       {kKeyText, heading ? 600 : 400, inks.strong},
                       middle + glm::dvec2(heading ? 0 : 18, 0),
                       {0, 0.5}});
        return middle;
    };
    for (const Legend::Swatch& swatch : legend.swatches) {
        const glm::dvec2 at = add_row(swatch.label, swatch.heading);
        if (const Bounds box{at + glm::dvec2(0.5, -5.5), at + glm::dvec2(11.5, 5.5)}; !swatch.heading) {
            key.drawing.insert(key.drawing.end(),
                               {Figure::box(box, swatch.colour), Figure::outline(box, inks.faint, 0.6)});
        }
        if (swatch.ends_group && &swatch != &legend.swatches.back() && rows > legend.swatches.size()) {
            corner.y += 0.4 * kKeyLine; // Several columns would fall out of line.
        }
    }
    if (!legend.contour_interval.empty()) {
        const glm::dvec2 at = add_row(tr("Contours, {}", legend.contour_interval), false);
        key.drawing.emplace_back(Figure{
            {at + glm::dvec2(0, 3), at + glm::dvec2(4, -1.5), at + glm::dvec2(8, 1), at + glm::dvec2(12, -3)},
            {},
            {134, 104, 78, 255},
            1});
    }
}

} // namespace

Inks Inks::on(Rgba paper) {
    return brightness(paper.r, paper.g, paper.b) > 115
               ? Inks{paper, {32, 36, 43, 255}, {92, 98, 108, 255}}
               : Inks{paper, {238, 240, 243, 255}, {168, 175, 186, 255}};
}

MapKey upright_legend(const Legend& legend, const Inks& inks) {
    constexpr double kBarHeight = 170;
    MapKey key;
    for (const Legend::Scale& scale : legend.scales) {
        const double left = key.drawing.empty() ? 0 : key.size.x + 12;
        add_text(key, {scale.title, {12, 600, inks.strong}, {left, 0}});
        add_text(key, {scale.unit, {kKeyText, 400, inks.faint}, {left, kKeyLine}});
        add_bar(key, scale, {{left + 0.5, 40}, {left + 13.5, 40 + kBarHeight}}, 1, inks);
    }
    add_swatches(key, legend, {0, legend.scales.empty() ? 0 : 52 + kBarHeight}, legend.swatches.size() + 1,
                 inks);
    return key;
}

MapKey level_legend(const Legend& legend, const Inks& inks) {
    constexpr double kBarLength = 190;
    MapKey key;
    for (const Legend::Scale& scale : legend.scales) {
        const double left = key.size.x + (key.drawing.empty() ? 12 : 28);
        const double title = add_text(key, {scale.title, {kKeyText, 600, inks.strong}, {left, 0}}).x;
        add_text(key, {scale.unit, {kKeyText, 400, inks.faint}, {left + title + 5, 0}});
        add_bar(key, scale, {{left, 17}, {left + kBarLength, 25}}, 0, inks);
    }
    const std::size_t count = legend.swatches.size() + (legend.contour_interval.empty() ? 0 : 1);
    const bool beside = !key.drawing.empty();
    add_swatches(key, legend,
                 {beside ? key.size.x + 22 : 0,
                  beside && count < 3 ? 21 - (kKeyLine * static_cast<double>(count) / 2) : 0},
                 count > 15 ? 5 : 3, inks);
    return key;
}

MapKey scale_bar_key(const ScaleBar& scale, double max_length, const Inks& inks) {
    const double limit = max_length * scale.per_unit;
    const Unit unit = scale.units ? ground_unit(*scale.units, limit) : Unit{1, tr(" scene units")};
    const double length = unit.size * round_step(limit / unit.size);
    const std::string label =
        fmt::format("{:g}{}{}", length / unit.size, unit.symbol, scale.uniform ? "" : tr(" at the centre"));
    const Bounds bar{{0, 17}, {length / scale.per_unit, 22}};

    MapKey key{{Figure::box(bar, inks.strong)}, bar.high};
    add_text(key, {label, {kKeyText, 400, inks.strong}});
    const int parts = label.front() == '2' ? 4 : 5; // A length of 2 in quarters, and of 1 or 5 in fifths.
    for (int part = 1; part < parts; part += 2) {
        const auto along = [&](int count) { return bar.high.x * count / parts; };
        key.drawing.emplace_back(Figure::box(
            {{along(part), bar.low.y + 0.8}, {std::min(along(part + 1), bar.high.x - 0.8), bar.high.y - 0.8}},
            {glm::u8vec3(inks.paper), 255}));
    }
    return key;
}

MapKey north_arrow_key(double degrees, const Inks& inks) {
    const glm::dvec2 centre(22);
    const glm::dvec2 north(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)));
    const glm::dvec2 east(-north.y, north.x);
    const glm::dvec2 tip = centre + north * 7.0;
    const glm::dvec2 notch = centre - north * 14.0;
    return {
        {Figure{{tip, notch + east * 7.5 - north * 6.0, notch, notch - east * 7.5 - north * 6.0}, inks.faint},
         Figure{{tip, notch, notch - east * 7.5 - north * 6.0}, inks.strong},
         Lettering{"N", {11.5, 600, inks.strong}, centre + north * 15.0, {0.5, 0.5}}},
        2.0 * centre};
}

} // namespace relievo
