#include "picture/page/page.hpp"

#include "text/typesetting.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr double kInset = 16; ///< Of a card from the map's edge.
constexpr double kPadding = 10;

Rgba background_or(Rgba usual, const Look& look) {
    return look.background ? to_bytes(*look.background) : usual;
}

Rgba paper_for(const Scene& scene) {
    return scene.picture.chosen_layout() == Layout::Plain ? Rgba(255)
                                                          : background_or({249, 247, 241, 255}, scene.look);
}

/// Whatever is not opaque fades out towards the edges of `map`, which is counted from the first of `pixels`.
void fade_shadow(Image& pixels, const CellRect& map) {
    const glm::dvec2 width = glm::dvec2(0.15, 0.08) * glm::dvec2(map.size());
    for (glm::ivec2 at(0); at.y < pixels.rows(); ++at.y) {
        for (at.x = 0; at.x < pixels.columns(); ++at.x) {
            if (std::uint8_t& alpha = pixels[at].a; alpha < 255) {
                const glm::dvec2 kept = glm::smoothstep(
                    glm::dvec2(0), width, glm::dvec2(glm::min(at - map.begin, map.end - 1 - at)));
                alpha = static_cast<std::uint8_t>(alpha * kept.x * kept.y);
            }
        }
    }
}

class PageLayout {
public:
    PageLayout(const Scene& scene, const MapMarks& marks)
        : picture_(&scene.picture), text_(&scene.text), marks_(&marks), layout_(picture_->chosen_layout()),
          inks_(Inks::on(paper_for(scene))), sky_inks_(Inks::on(background_or(Rgba(255), scene.look))),
          page_{PageAreas::of(*picture_, *text_), picture_->transparent ? Rgba(0) : inks_.paper},
          areas_(&page_.areas) {}

    Page run(bool map_view) && {
        page_.bare =
            picture_->transparent || layout_ == Layout::Gallery || (layout_ != Layout::Plain && map_view);
        page_.open = layout_ == Layout::Gallery && !picture_->framed() && !map_view;
        if (picture_->framed()) {
            add_frame();
        }
        add_words();
        add_credit();
        if (layout_ == Layout::Plain) {
            add_keys_over_map();
        } else if (layout_ == Layout::Column) {
            add_keys_in_column();
        } else {
            add_keys_in_row();
        }

        std::vector<Bounds> taken;
        std::ranges::transform(taken_, std::back_inserter(taken), [&](const Bounds& box) {
            return Bounds{box.low - areas_->map.low, box.high - areas_->map.low};
        });
        Drawing labels;
        append(labels,
               draw_labels(marks_->places, marks_->contours, {glm::dvec2(0), areas_->map.size()},
                           std::move(taken)),
               areas_->map.low);
        page_.drawing.insert(page_.drawing.begin(), labels.begin(), labels.end());
        return std::move(page_);
    }

private:
    [[nodiscard]] Rgba card_colour() const { return {glm::u8vec3(inks_.paper), 220}; }

    void add_frame() {
        const bool room = areas_->map.low.x > 6;
        page_.drawing.emplace_back(
            Figure::outline(areas_->map.grown(glm::dvec2(room ? 0 : -0.5)), inks_.strong, room ? 0.6 : 1));
        if (room) {
            page_.drawing.emplace_back(
                Figure::outline(areas_->map.grown(glm::dvec2(3.5)), inks_.strong, 1.4));
        }
    }

    /// As large as fits `room`, at its `anchor`. Returns where it lies.
    Bounds add_text(const std::string& words, const TextStyle& style, const Bounds& room, glm::dvec2 anchor) {
        const glm::dvec2 at = glm::mix(room.low, room.high, anchor);
        if (words.empty() || room.size().x < 1 || room.size().y < 1) {
            return {at, at};
        }
        const Lettering text = fitted({words, style, at, anchor}, room.size());
        const glm::dvec2 size = size_of(text);
        page_.drawing.emplace_back(text);
        return taken_.emplace_back(Bounds{at - anchor * size, at + (1.0 - anchor) * size});
    }

    void add_words() {
        Bounds room = areas_->words;
        TextStyle title{30, 600, inks_.strong};
        TextStyle caption{12.5, 400, inks_.faint};
        double centred = 0;
        double title_height = text_->caption.empty() ? room.size().y : 0.65 * room.size().y;
        double gap = 3;
        if (layout_ == Layout::Plain) {
            room = room.grown(glm::dvec2(-kInset - 4));
            room.high = glm::mix(room.low, room.high, glm::dvec2(0.7, 0.4));
            title_height = room.size().y / 2;
            title.colour = sky_inks_.strong;
            title.halo = {glm::u8vec3(sky_inks_.paper), 220};
            caption = {13.5, 500, title.colour, 0, false, title.halo};
            room.low.y += add_text(marks_->clock, caption, room, {0, 0}).size().y;
        } else if (layout_ == Layout::Column) {
            title.size = 32;
            caption.size = 11.5;
            title_height = 0.55 * room.size().y;
            gap = 10;
        } else {
            title = layout_ == Layout::Atlas ? TextStyle{36, 600, inks_.strong, 0.02}
                                             : TextStyle{44, 300, inks_.strong, 0.2};
            caption.italic = layout_ == Layout::Atlas;
            caption.spacing = layout_ == Layout::Atlas ? 0 : 0.06;
            centred = 0.5;
        }
        const Bounds heading =
            add_text(text_->title, title, {room.low, {room.high.x, room.low.y + title_height}}, {centred, 0});
        room.low.y = heading.high.y + (text_->title.empty() ? 0 : gap);
        add_text(text_->caption, caption, room, {centred, 0});
    }

    void add_credit() {
        if (layout_ != Layout::Plain) {
            const std::array anchors{0.0, 1.0, 0.5, 0.0}; // In the order of Layout.
            add_text(marks_->credit, {7.5, 400, inks_.faint}, areas_->credit.grown({0, -1}),
                     {anchors.at(static_cast<std::size_t>(layout_)), 1});
        } else if (!marks_->credit.empty()) {
            Bounds room = areas_->map.grown({-5, -2});
            room.low.y = room.centre().y;
            const auto under = std::ssize(page_.drawing);
            const Bounds card = add_text(marks_->credit, {10, 400, inks_.strong}, room, {1, 1}).grown({5, 2});
            page_.drawing.insert(page_.drawing.begin() + under, Figure::box(card, card_colour()));
            footer_ = card.size().y - (kInset / 2);
        }
    }

    /// At the `anchor` of `room`, or else with its middle at `moved`. Over the map, it gets a card. Returns
    /// where it lies.
    Bounds add_key(MapKey key, const Bounds& room, glm::dvec2 anchor, const std::optional<glm::dvec2>& moved,
                   double corner_radius = 6) {
        if (key.drawing.empty()) {
            return {};
        }
        const glm::dvec2 fit = glm::max(room.size(), 1.0) / key.size;
        const double scale = std::min({1.0, fit.x, fit.y});
        const glm::dvec2 size = key.size * scale;
        const glm::dvec2 corner =
            moved ? glm::max(glm::min(*moved * areas_->size - size / 2.0, areas_->size - size - kPadding),
                             kPadding)
                  : glm::mix(room.low, room.high - size, anchor);
        const Bounds box{corner, corner + size};
        const Bounds card = box.grown(glm::dvec2(kPadding * scale));
        if (box.intersection(areas_->map).area() > 0) {
            page_.drawing.emplace_back(Figure::box(
                card, card_colour(), std::min({corner_radius, card.size().x / 2, card.size().y / 2})));
        }
        append(page_.drawing, std::move(key.drawing), corner, scale);
        taken_.push_back(card);
        return box;
    }

    void add_scale_bar(const Bounds& room, double max_length, glm::dvec2 anchor) {
        if (marks_->scale_bar) {
            page_.scale_bar = add_key(scale_bar_key(*marks_->scale_bar, max_length, inks_), room, anchor,
                                      picture_->scale_bar_at);
        }
    }

    void add_north_arrow(const Bounds& room, glm::dvec2 anchor) {
        if (marks_->north) {
            page_.north_arrow =
                add_key(north_arrow_key(*marks_->north, inks_), room, anchor, picture_->north_arrow_at, 100);
        }
    }

    /// The legend fits under the north arrow, and leaves half of the width to the scale bar.
    void add_keys_over_map() {
        Bounds room = areas_->map.grown(glm::dvec2(
            -std::min(kInset + kPadding, 0.06 * std::min(areas_->map.size().x, areas_->map.size().y))));
        room.high.y -= footer_;
        const glm::dvec2 split = glm::mix(room.low, room.high, glm::dvec2(0.5, 0.16));
        page_.legend =
            add_key(upright_legend(marks_->legend, inks_), {split, room.high}, {1, 1}, picture_->legend_at);
        add_scale_bar({room.low, {split.x - (2 * kPadding), room.high.y}},
                      std::min(240.0, areas_->map.size().x / 3), {0, 1});
        add_north_arrow({room.low, {room.high.x, split.y - (2 * kPadding)}}, {1, 0});
    }

    void add_keys_in_row() {
        const Bounds& row = areas_->keys;
        const double side = marks_->scale_bar || marks_->north ? 0.22 * row.size().x : 0;
        page_.legend = add_key(level_legend(marks_->legend, inks_), row.grown({-side - kPadding, 0}),
                               {0.5, 0}, picture_->legend_at);
        add_scale_bar({row.low, {row.low.x + side, row.high.y}}, side, {0, 0});
        add_north_arrow(row, {1, 0});
    }

    void add_keys_in_column() {
        Bounds room = areas_->keys;
        const Bounds foot{{room.low.x, room.high.y - (marks_->scale_bar || marks_->north ? 44 : 0)},
                          room.high};
        room.high.y = foot.low.y - 14;
        page_.legend = add_key(upright_legend(marks_->legend, inks_), room, {0, 1}, picture_->legend_at);
        const double bar = foot.size().x * (marks_->north ? 0.66 : 1);
        add_scale_bar({foot.low, {foot.low.x + bar, foot.high.y}}, bar, {0, 0.7});
        add_north_arrow({{foot.high.x - (0.3 * foot.size().x), foot.low.y}, foot.high}, {1, 1});
    }

    const PictureSettings* picture_;
    const MapText* text_;
    const MapMarks* marks_;
    Layout layout_;
    Inks inks_;
    Inks sky_inks_; ///< For words that lie over the map with no card.
    Page page_;
    const PageAreas* areas_;
    std::vector<Bounds> taken_; ///< What labels must keep clear of.
    double footer_ = 0;         ///< How much of the map's bottom the credit takes.
};

} // namespace

Page Page::of(const Scene& scene, const MapMarks& marks, bool map_view) {
    return PageLayout(scene, marks).run(map_view);
}

CellRect Page::map_pixels(double scale) const {
    const glm::ivec2 begin = glm::round(areas.map.low * scale);
    return {begin, glm::max(glm::ivec2(glm::round(areas.map.high * scale)), begin + 1)};
}

Image Page::backdrop(const CellRect& rect, double scale, Image map) const {
    const CellRect covered = rect.clipped(map_pixels(scale));
    if (open) {
        fade_shadow(map, map_pixels(scale).moved(-covered.begin));
    }
    if (bare && paper.a > 0) {
        for (Rgba& pixel : map.cells()) {
            pixel = {(glm::ivec3(pixel) * int{pixel.a} + glm::ivec3(paper) * (255 - pixel.a) + 127) / 255,
                     255};
        }
    }
    if (covered == rect) {
        return map;
    }
    Image pixels(rect.size(), paper);
    if (!covered.empty()) {
        pixels.paste(map, full_rect(covered.size()), covered.begin - rect.begin);
    }
    return pixels;
}

} // namespace relievo
