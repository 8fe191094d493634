#include "core/texel_grid.hpp"

#include <cmath>

namespace relievo {

int level_for(glm::dvec2 footprint) {
    constexpr double kMaxAnisotropy = 4;
    const double side = std::max(
        {std::min(footprint.x, footprint.y), std::max(footprint.x, footprint.y) / kMaxAnisotropy, 1.0});
    return static_cast<int>(std::log2(side) + 0.4);
}

Resampler::Resampler(const TexelGrid& texels, glm::ivec2 samples, glm::dvec2 samples_per_uv,
                     glm::dvec2 offset) {
    constexpr double kSnap =
        1e-4; // Of a sample. It absorbs the rounding of positions that are meant to coincide.
    for (const int axis : {0, 1}) {
        std::vector<Tap>& taps = taps_.at(axis);
        for (int i = texels.rect.begin[axis]; i < texels.rect.end[axis]; ++i) {
            const double at =
                std::clamp((texels.centre_of({i, i})[axis] * samples_per_uv[axis]) + offset[axis], 0.0,
                           samples[axis] - 1.0);
            const auto first = static_cast<int>(at + kSnap);
            const bool between = at - first > kSnap;
            taps.push_back({first, first + (between ? 1 : 0), between ? static_cast<float>(at - first) : 0});
            aligned_ &= !between;
        }
        source_rect_.begin[axis] = taps.front().first;
        source_rect_.end[axis] = taps.back().second + 1;
        for (Tap& tap : taps) {
            tap.first -= source_rect_.begin[axis];
            tap.second -= source_rect_.begin[axis];
        }
    }
}

} // namespace relievo
