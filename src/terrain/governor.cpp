#include "terrain/governor.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

// Costs relative to a pixel, as measured on llvmpipe. Elsewhere they need only be of the right order.
constexpr double kTriangleCost = 12;
constexpr double kMultisampleCost = 2.5;

constexpr double kTriangleShare = 0.55; ///< The most of the budget that triangles may take.
constexpr double kLeastScale = 0.25;
constexpr double kLeastErrorPx = 0.5; ///< Stands in for "every cell" once that is too many.
constexpr double kMostErrorPx = 200;

double work_of(const Recipe& recipe, std::size_t triangles) {
    return (static_cast<double>(area(recipe.pixels)) + (kTriangleCost * static_cast<double>(triangles))) *
           (recipe.samples > 1 ? kMultisampleCost : 1);
}

/// The triangles of a selection, or some number above `most`.
std::size_t count_triangles(const Dataset& data, const View& view, Detail detail, double most) {
    detail.most_triangles = static_cast<std::size_t>(most) + 1;
    const Selection selection = select(data, view, detail);
    return selection.stopped_short ? std::max(selection.triangles, detail.most_triangles)
                                   : selection.triangles;
}

} // namespace

Recipe Governor::choose(const Dataset& data, const Camera& camera, const Recipe& still) {
    const View view = View::of(camera, still.pixels);
    if (work_of(still, 0) < work_ &&
        work_of(still, count_triangles(data, view, still.detail, work_ / kTriangleCost)) <= work_) {
        return still;
    }

    Recipe moving{.detail = {.error_px = still.detail.error_px}};
    const auto pixels = static_cast<double>(area(still.pixels));
    const double allowed = std::max(kTriangleShare * work_, work_ - pixels) / kTriangleCost;
    const Detail probe{.error_px = still.detail.error_px, .texel_px = moving.detail.texel_px / scale_};
    const bool every_cell = probe.error_px == 0;
    std::size_t triangles = every_cell ? count_triangles(data, view, probe, allowed) : 0;
    const bool coarsen = !every_cell || static_cast<double>(triangles) > allowed;
    if (coarsen) {
        triangles = fit_tolerance(data, view, probe, allowed);
    }

    // A resolution that changed every frame would shimmer.
    const double left = std::max(work_ - (kTriangleCost * static_cast<double>(triangles)), 0.0);
    const double fitting = std::clamp(std::sqrt(left / pixels), kLeastScale, 1.0);
    if (fitting == 1 || std::abs((fitting / scale_) - 1) > 0.08) {
        scale_ = fitting;
    }
    moving.pixels = glm::max(glm::ivec2(glm::round(glm::dvec2(still.pixels) * scale_)), 1);
    moving.detail.error_px = coarsen ? error_px_ * scale_ : 0;
    return moving;
}

std::size_t Governor::fit_tolerance(const Dataset& data, const View& view, Detail detail, double wanted) {
    const double least = std::max(detail.error_px, kLeastErrorPx);
    std::size_t triangles = 0;
    for (int attempt = 0; attempt < 8; ++attempt) {
        detail.error_px = error_px_ = std::clamp(error_px_, least, kMostErrorPx);
        triangles = count_triangles(data, view, detail, 4 * wanted);
        // Triangles go about as the inverse square of the tolerance. Creep when close, so that morphing
        // hides the change.
        const double change = std::sqrt(static_cast<double>(triangles) / wanted);
        const bool close = change > 0.75 && change < 1.1;
        error_px_ = std::clamp(error_px_ * (close ? std::clamp(change, 0.98, 1.02) : std::max(change, 0.5)),
                               least, kMostErrorPx);
        if (close || error_px_ == detail.error_px) {
            break;
        }
    }
    return triangles;
}

void Governor::record(const Recipe& recipe, std::size_t triangles, Milliseconds took) {
    // Half-way, in ratio, and never far down at once: one frame may have stalled on compiling a shader.
    const double fitted = work_of(recipe, triangles) * (kBudget / std::max(took, Milliseconds(0.05)));
    work_ = std::clamp(work_ * std::max(std::sqrt(fitted / work_), 0.7), 5e4, 1e10);
}

} // namespace relievo
