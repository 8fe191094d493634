#include "picture/page/place_labels.hpp"

#include "text/typesetting.hpp"

#include <algorithm>
#include <array>

#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr Rgba kLabelHalo{255, 255, 255, 215};

class LabelPlacer {
public:
    LabelPlacer(const Bounds& map, std::vector<Bounds> taken)
        : map_(map.grown(glm::dvec2(-3))), taken_(std::move(taken)) {}

    void add_dot(const PlaceLabel& place) {
        taken_.push_back(Bounds{place.at, place.at}.grown(glm::dvec2(place.radius)));
        if (place.dot) {
            dots_.insert(dots_.end(), {Figure::disc(place.at, place.radius + 1,
                                                    *place.dot == kLabelInk ? kLabelHalo : kLabelInk),
                                       Figure::disc(place.at, place.radius, *place.dot)});
        }
    }

    void add_name(const PlaceLabel& place) {
        // In the order that map makers prefer.
        constexpr std::array<glm::dvec2, 8> kWays{
            {{1, -1}, {1, 0}, {-1, -1}, {1, 1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}}};
        Lettering text{place.words,
                       {.size = place.prominent ? 12.5 : 10.5,
                        .weight = place.prominent ? 600 : 500,
                        .colour = kLabelInk,
                        .halo = kLabelHalo}};
        text.wrap = std::min(220.0, 0.6 * map_.size().x);
        const glm::dvec2 size = size_of(text);
        for (const double leader : {0, 16, 32, 54, 80}) {
            for (const glm::dvec2 way : kWays) {
                const glm::dvec2 start = place.at + way * (place.radius + 0.5);
                const glm::dvec2 end = start + glm::normalize(way) * leader;
                const glm::dvec2 middle = end + way * (size / 2.0 + glm::dvec2(2, way.x != 0 ? -3 : 0));
                const Bounds box{middle - size / 2.0, middle + size / 2.0};
                if (!is_free(box) || (leader > 0 && !is_free(start, end))) {
                    continue;
                }
                if (leader > 0) {
                    leaders_.emplace_back(start, end);
                    lines_.insert(lines_.end(), {Figure{{start, end}, {}, kLabelHalo, 2.2},
                                                 Figure{{start, end}, {}, kLabelInk, 0.8}});
                }
                text.at = box.low;
                names_.emplace_back(std::move(text));
                taken_.push_back(box.grown({1, 0}));
                return;
            }
        }
    }

    void add_contour(const ContourLabel& contour) {
        const Lettering text{
            contour.words,
            {.size = 7.5, .weight = 500, .colour = {96, 68, 44, 255}, .halo = {255, 252, 244, 200}},
            contour.at,
            {0.5, 0.5},
            0,
            contour.angle};
        if (const Bounds box = Bounds{contour.at, contour.at}.grown(glm::dvec2(size_of(text).x / 2));
            is_free(box)) {
            lines_.emplace_back(text);
        }
    }

    [[nodiscard]] Drawing take() && {
        append(lines_, std::move(dots_), {});
        append(lines_, std::move(names_), {});
        return std::move(lines_);
    }

private:
    [[nodiscard]] bool is_free(const Bounds& box) const {
        return map_.contains(box.low) && map_.contains(box.high) &&
               std::ranges::none_of(taken_, [&](const Bounds& other) { return other.touches(box); }) &&
               std::ranges::none_of(leaders_, [&](const auto& leader) {
                   return box.clip(leader.first, leader.second).has_value();
               });
    }

    /// A leader may start among other dots, which its place is too close to.
    [[nodiscard]] bool is_free(glm::dvec2 start, glm::dvec2 end) const {
        const glm::dvec2 clear = start + 5.0 * glm::normalize(end - start);
        const auto side = [](glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
            return glm::determinant(glm::dmat2(to - from, point - from));
        };
        const auto crosses = [&](const auto& other) {
            const auto [from, to] = other;
            return side(from, to, clear) * side(from, to, end) <= 0 &&
                   side(clear, end, from) * side(clear, end, to) < 0;
        };
        return std::ranges::none_of(taken_,
                                    [&](const Bounds& box) { return box.clip(clear, end).has_value(); }) &&
               std::ranges::none_of(leaders_, crosses);
    }

    Bounds map_;
    std::vector<Bounds> taken_;
    std::vector<std::pair<glm::dvec2, glm::dvec2>> leaders_;
    Drawing lines_; ///< These three are drawn in this order.
    Drawing dots_;
    Drawing names_;
};

} // namespace

Drawing draw_labels(std::span<const PlaceLabel> places, std::span<const ContourLabel> contours,
                    const Bounds& map, std::vector<Bounds> taken) {
    LabelPlacer placer(map, std::move(taken));
    std::ranges::for_each(places, [&](const PlaceLabel& place) { placer.add_dot(place); });
    for (const PlaceLabel& place : places) {
        if (!place.words.empty()) {
            placer.add_name(place);
        }
    }
    std::ranges::for_each(contours, [&](const ContourLabel& contour) { placer.add_contour(contour); });
    return std::move(placer).take();
}

} // namespace relievo
