#pragma once

#include "core/clock.hpp"
#include "scene/view_state.hpp"
#include "terrain/lod/selection.hpp"

#include <array>
#include <cstddef>

namespace relievo {

/// How to draw one frame.
struct FrameSettings {
    LodSettings detail;
    glm::ivec2 pixels{1};
    int samples = 1; ///< Above 1, textures are filtered finely too.
    bool floor_shadow = false;
    /// Only the camera is moving, so ground that has been lit once need not be again.
    bool cache_light = false;

    [[nodiscard]] bool as_good_as(const FrameSettings& other) const {
        return pixels == other.pixels && samples >= other.samples &&
               detail.error_px <= other.detail.error_px && detail.texel_px <= other.detail.texel_px;
    }
};

/// Holds moving frames to a time budget. It learns how much the machine draws in that time, and shares that
/// between pixels and triangles.
class FrameBudget {
public:
    /// A frame is drawn at full quality if that takes no longer, which leaves a GPU time for 60 a second.
    static constexpr Milliseconds kSmooth{13};
    /// Otherwise sharpness comes before frame rate, up to these times for the terrain and for the whole turn
    /// of the loop.
    static constexpr Milliseconds kMaxDrawing{22};
    static constexpr Milliseconds kMaxTurn{35};

    /// The most of `still` that fits the budget; all of it on a fast machine.
    [[nodiscard]] FrameSettings choose(const LodSource& data, const ViewState& view,
                                       const FrameSettings& still, bool only_camera_moves);

    /// Learns from a frame, moving or still.
    void record(const FrameSettings& frame_settings, std::size_t triangles, Milliseconds took);

    /// Learns how long the rest of a turn takes: the panels, the swap, and all else that drawing less would
    /// not save.
    void record_overhead(Milliseconds took);

    /// What a moving frame may take, if not all of it fits.
    [[nodiscard]] Milliseconds drawing_time() const;

private:
    /// Moves the tolerance towards one that gives `allowed` triangles, and returns how many it then gives.
    double fit_tolerance(const LodSource& data, const ViewState& view, LodSettings detail, double allowed);

    /// What is drawn in a millisecond, in the cost of one pixel: with live light, and with cached light.
    std::array<double, 2> speeds_{30'000, 30'000};
    Milliseconds overhead_{13};
    double error_px_ = 2; ///< In pixels of the full-size picture.
    double scale_ = 1;    ///< Of the resolution.
};

} // namespace relievo
