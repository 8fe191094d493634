#include "scene/scene.hpp"
#include "scene/limits.hpp"

#include <algorithm>

namespace relievo {

double fixed_seconds(const std::vector<NamedView>& viewpoints) {
    double seconds = 0;
    for (const NamedView& view : viewpoints) {
        seconds += view.hold + (&view != &viewpoints.front() ? view.seconds.value_or(0) : 0);
    }
    return seconds;
}

double flight_seconds(const std::vector<NamedView>& views, double asked) {
    if (views.size() < 2) {
        return asked;
    }
    const double fixed = fixed_seconds(views);
    const auto free_legs =
        std::count_if(views.begin() + 1, views.end(), [](const NamedView& view) { return !view.seconds; });
    const double least =
        fixed > 0 ? fixed + static_cast<double>(free_legs) : 0; // A second for each of the others.
    return std::min(free_legs > 0 ? std::max(asked, least) : fixed, kSecondsLimits.high);
}

double tour_seconds(const Scene& scene) {
    const double asked = scene.picture.seconds;
    return scene.picture.motion == Motion::Flight ? flight_seconds(scene.viewpoints, asked) : asked;
}

} // namespace relievo
