#include "terrain/lod/frame_budget.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

// Costs relative to a pixel, as measured on llvmpipe. Elsewhere they need only be of the right order.
constexpr double kTriangleCost = 15;
constexpr double kMultisampleCost = 2.5;

constexpr double kCachedPixelCost = 0.4;
constexpr double kTriangleFraction = 0.45; ///< The most of the budget that triangles may take.
/// Below this fraction of the resolution, frames may take up to twice their time.
constexpr double kSharpScale = 0.5;
constexpr double kMinScale = 0.25;
constexpr double kMinErrorPx = 0.5; ///< Stands in for "every cell" once that is too many.
constexpr double kMaxErrorPx = 200;

/// Past this error ground loses its shape, which is worth more than frame rate: triangles may then take up to
/// kMaxStretch times their share, which leaves little for pixels.
constexpr double kShapelyErrorPx = 4;
constexpr double kMaxStretch = 1.6;

double pixel_work(const FrameSettings& frame_settings) {
    return static_cast<double>(area(frame_settings.pixels)) *
           (frame_settings.cache_light ? kCachedPixelCost : 1);
}

double work_of(const FrameSettings& frame_settings, std::size_t triangles) {
    return (pixel_work(frame_settings) + (kTriangleCost * static_cast<double>(triangles))) *
           (frame_settings.samples > 1 ? kMultisampleCost : 1);
}

/// The triangles of a selection, or some number above `limit`.
std::size_t count_triangles(const LodSource& data, const ViewState& view, LodSettings detail, double limit) {
    detail.max_triangles = static_cast<std::size_t>(limit) + 1;
    const Selection selection = select(data, view, detail);
    return selection.stopped_short ? std::max(selection.triangles, detail.max_triangles)
                                   : selection.triangles;
}

} // namespace

FrameSettings FrameBudget::choose(const LodSource& data, const ViewState& view, const FrameSettings& still,
                                  bool only_camera_moves) {
    FrameSettings full = still;
    full.detail.morph = true;
    if (const double smooth = std::max(speeds_[0], speeds_[1]) * kSmooth.count();
        work_of(full, 0) < smooth &&
        work_of(full, count_triangles(data, view, full.detail, smooth / kTriangleCost)) <= smooth) {
        return full;
    }

    FrameSettings moving{.detail = full.detail,
                         .pixels = still.pixels,
                         .floor_shadow = full.floor_shadow,
                         .cache_light = only_camera_moves};
    moving.detail.texel_px = LodSettings().texel_px;
    const double work = speeds_.at(only_camera_moves ? 1 : 0) * drawing_time().count();
    const double pixels = pixel_work(moving);
    const double allowed = std::max(kTriangleFraction * work, work - pixels) / kTriangleCost;
    LodSettings probe = moving.detail;
    probe.texel_px /= scale_;
    double triangles =
        probe.error_px == 0 ? static_cast<double>(count_triangles(data, view, probe, allowed)) : 0;
    const bool coarsen = probe.error_px > 0 || triangles > allowed;
    if (coarsen) {
        triangles = std::min(fit_tolerance(data, view, probe, allowed), 0.7 * work / kTriangleCost);
    }

    const double affordable = std::sqrt(std::max(work - (kTriangleCost * triangles), 0.0) / pixels);
    const double fitting =
        std::clamp(std::max(affordable, std::min(1.4 * affordable, kSharpScale)), kMinScale, 1.0);
    // A resolution that changed every frame would shimmer.
    if (fitting == 1 || std::abs((fitting / scale_) - 1) > 0.08) {
        scale_ = fitting;
    }
    moving.pixels = glm::max(glm::ivec2(glm::round(glm::dvec2(still.pixels) * scale_)), 1);
    moving.detail.error_px = coarsen ? error_px_ * scale_ : 0;
    return moving;
}

double FrameBudget::fit_tolerance(const LodSource& data, const ViewState& view, LodSettings detail,
                                  double allowed) {
    const double least = std::max(detail.error_px, kMinErrorPx);
    double triangles = 0;
    for (int attempt = 0; attempt < 8; ++attempt) {
        detail.error_px = error_px_ = std::clamp(error_px_, least, kMaxErrorPx);
        const double wanted = allowed * std::clamp(error_px_ / kShapelyErrorPx, 1.0, kMaxStretch);
        triangles = static_cast<double>(count_triangles(data, view, detail, 4 * wanted));
        // Triangles go about as the inverse square of the tolerance. Creep when close, so that morphing
        // hides the change.
        const double excess = triangles / wanted;
        const bool close = excess > 0.6 && excess < 1.25;
        const double change =
            close ? std::clamp(std::pow(excess, 0.2), 0.98, 1.02) : std::max(std::cbrt(excess), 0.5);
        error_px_ = std::clamp(error_px_ * change, least, kMaxErrorPx);
        if (close || error_px_ == detail.error_px) {
            break;
        }
    }
    return triangles;
}

void FrameBudget::record(const FrameSettings& frame_settings, std::size_t triangles, Milliseconds took) {
    // Half-way, in ratio, and never far down at once: one frame may have stalled on compiling a shader.
    const double measured = work_of(frame_settings, triangles) / std::max(took.count(), 0.05);
    double& speed = speeds_.at(frame_settings.cache_light ? 1 : 0);
    speed = std::clamp(speed * std::max(std::sqrt(measured / speed), 0.8), 3e3, 1e9);
    if (frame_settings.samples > 1 && took > kSmooth) {
        speeds_[1] = std::min(speeds_[1], speed); // It promised too much for full quality.
    }
}

void FrameBudget::record_overhead(Milliseconds took) {
    overhead_ += 0.1 * (std::min(took, kMaxTurn) - overhead_);
}

Milliseconds FrameBudget::drawing_time() const {
    return std::clamp(kMaxTurn - overhead_, kSmooth, kMaxDrawing);
}

} // namespace relievo
