#pragma once

#include "field.hpp"

namespace sample {

/// Colours a landscape by what would grow or lie on it. The colours are albedos: the viewer adds the sun.
class Painter {
public:
    explicit Painter(const Field& height);

    /// The sRGB colour at a point, each channel in 0..255.
    [[nodiscard]] glm::vec3 colour_at(glm::vec2 point) const;

private:
    Field height_;
    Field slopes_;  ///< Blurred, so that a knife-edge crest does not count as level ground.
    Field gullies_; ///< How far the ground lies below its close surroundings; negative on ribs.
    Field valleys_; ///< The same at the scale of a side valley.
    Field streams_; ///< Drained area, blurred so that a threshold gives big rivers more width.
};

} // namespace sample
