#pragma once

#include "scene/camera.hpp"
#include "terrain/heights/pyramid.hpp"

#include <optional>
#include <vector>

namespace relievo {

class Cut;

/// The horizons of a rect of one level of a DEM, cast by all the ground out to the DEM's edges.
///
/// Ground is read in rings: the first `reach` samples at the rect's own level, and each doubling of the
/// distance at the next. So the cost grows only with the logarithm of the DEM's size, and a far ridge is
/// misplaced by up to two parts in `reach` of its distance.
class Horizons {
public:
    /// `cell` is the ground size of a cell. With `only`, reads just what that direction needs.
    Horizons(const Pyramid& pyramid, int level, const CellRect& rect, glm::dvec2 cell, int reach,
             std::optional<glm::dvec2> only = {}, const std::stop_token& stop = {});

    /// Ground that is cut away then hides nothing. `cut` may be null.
    void keep_within(const Cut* cut);

    [[nodiscard]] glm::ivec2 size() const { return rect_.size(); }

    /// For each sample, the steepest rise to any ground that way (x east, y south), in units of height per
    /// unit of ground, and at least 0. It holds at any vertical scale. Void where the sample is.
    [[nodiscard]] Grid<float> towards(glm::dvec2 direction) const;

private:
    glm::ivec2 cells_;
    int reach_;
    CellRect rect_;
    glm::dvec2 spacing_; ///< Ground from one of the rect's samples to the next.
    std::vector<Samples> rings_;
};

// How the sky is sampled, on screen and in baked colours alike.
inline constexpr int kSkyDirections = 16;
inline constexpr int kSkyReach = 16;

[[nodiscard]] inline glm::dvec2 sky_direction(int index) {
    return horizontal(direction((index + 0.5) * 360 / kSkyDirections, 0));
}

} // namespace relievo
