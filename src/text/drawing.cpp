#include "text/drawing.hpp"

#include <cmath>
#include <numbers>

namespace relievo {

Figure Figure::box(const Bounds& bounds, Rgba fill, double corner_radius) {
    const int steps = corner_radius > 0 ? 12 : 0;
    const Bounds centres = bounds.grown(glm::dvec2(-corner_radius));
    Figure figure{.fill = fill};
    for (int quarter = 0;
         const glm::dvec2 centre :
         {centres.high, {centres.low.x, centres.high.y}, centres.low, {centres.high.x, centres.low.y}}) {
        for (int i = 0; i <= steps; ++i) {
            const double angle = (quarter + (i / std::max<double>(steps, 1))) * std::numbers::pi / 2;
            figure.points.push_back(centre + corner_radius * glm::dvec2(std::cos(angle), std::sin(angle)));
        }
        ++quarter;
    }
    return figure;
}

Figure Figure::disc(glm::dvec2 centre, double radius, Rgba fill) {
    return box({centre - radius, centre + radius}, fill, radius);
}

Figure Figure::outline(const Bounds& bounds, Rgba stroke, double width) {
    Figure figure{box(bounds, {}).points, {}, stroke, width};
    figure.points.push_back(figure.points.front());
    return figure;
}

void append(Drawing& drawing, Drawing part, glm::dvec2 at, double scale) {
    for (auto& item : part) {
        if (auto* figure = std::get_if<Figure>(&item)) {
            std::ranges::for_each(figure->points, [&](glm::dvec2& point) { point = at + point * scale; });
            figure->width *= scale;
        } else {
            auto& text = std::get<Lettering>(item);
            text.at = at + text.at * scale;
            text.style.size *= scale;
            text.wrap *= scale;
        }
        drawing.push_back(std::move(item));
    }
}

} // namespace relievo
