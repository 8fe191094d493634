#pragma once

#include <glm/vec2.hpp>

#include <cstddef>

namespace relievo {

/// What went into the picture on show.
struct FrameStats {
    double milliseconds = 0;
    glm::ivec2 pixels{0};
    int samples = 1; ///< A pixel.
    std::size_t triangles = 0;
    double error_px = 0; ///< In pixels of the full-size picture.
    std::size_t tiles = 0;
    int missing_tiles = 0;
    std::size_t bytes = 0; ///< Heights in memory, and tiles.
};

} // namespace relievo
