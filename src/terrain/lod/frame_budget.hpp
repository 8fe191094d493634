#pragma once

#include "core/clock.hpp"
#include "scene/view_state.hpp"
#include "terrain/lod/selection.hpp"

#include <cstddef>

namespace relievo {

/// How to draw one frame.
struct FrameSettings {
    LodSettings detail;
    glm::ivec2 pixels{1};
    int samples = 1; ///< Above 1, textures are filtered finely too.
    bool floor_shadow = false;

    [[nodiscard]] bool as_good_as(const FrameSettings& other) const {
        return pixels == other.pixels && samples >= other.samples &&
               detail.error_px <= other.detail.error_px && detail.texel_px <= other.detail.texel_px;
    }
};

/// Holds moving frames to a time budget. It learns how much the machine draws in that time, and shares that
/// between pixels and triangles.
class FrameBudget {
public:
    /// For the terrain alone. It leaves a GPU time for 60 frames a second. A CPU is slower to present them.
    static constexpr Milliseconds kBudget{13};

    /// The most of `still` that fits the budget; all of it on a fast machine.
    [[nodiscard]] FrameSettings choose(const LodSource& data, const ViewState& view,
                                       const FrameSettings& still);

    /// Learns from a frame, moving or still.
    void record(const FrameSettings& frame_settings, std::size_t triangles, Milliseconds took);

private:
    /// Moves the tolerance towards one that gives `allowed` triangles, and returns how many it then gives.
    double fit_tolerance(const LodSource& data, const ViewState& view, LodSettings detail, double allowed);

    double work_ = 600'000; ///< What fits the budget, in the cost of one pixel.
    double error_px_ = 2;   ///< In pixels of the full-size picture.
    double scale_ = 1;      ///< Of the resolution.
};

} // namespace relievo
