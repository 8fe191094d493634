#include "analysis/skyline.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {

void RadialSkyline::append(Piece piece, double end) {
    if (!merged_.empty() && merged_.back().at_zero == piece.at_zero && merged_.back().per_t == piece.per_t) {
        merged_.back().end = end;
    } else {
        merged_.push_back({end, piece.at_zero, piece.per_t});
    }
}

void RadialSkyline::raise(const Piece& old, const Piece& ground, glm::dvec2 stretch, glm::dvec2 above) {
    const bool crosses = above[0] <= 0 || above[1] <= 0;
    const double crossing = crosses ? std::lerp(stretch[0], stretch[1], above[0] / (above[0] - above[1])) : 0;
    if (const double start = above[0] > 0 ? stretch[0] : crossing;
        start > (merged_.empty() ? 0 : merged_.back().end)) {
        append(old, start);
    }
    append(ground, above[1] > 0 ? stretch[1] : crossing);
}

void RadialSkyline::add_layer(int layer, std::span<const double> rises, std::vector<double>& clearances) {
    const double depth = layer;
    clearances.resize(rises.size());
    const double per_depth = 1 / depth;
    merged_.clear();

    auto old = pieces_.begin();
    auto kept = old; // Most ground is hidden, so old pieces are copied in runs: from here on.
    double from = 0;
    for (int j = 1; j < std::ssize(rises); ++j) {
        const double to = j / depth;
        const double step = rises[j] - rises[j - 1];
        const Piece ground{to, (rises[j] - (j * step)) * per_depth, step};
        while (true) {
            const double end = std::min(old->end, to);
            const double above_start = ground.at(from) - old->at(from);
            const double above_end = ground.at(end) - old->at(end);
            if (above_start > 0 || above_end > 0) { // Never beside a void.
                merged_.insert(merged_.end(), kept, old);
                raise(*old, ground, {from, end}, {above_start, above_end});
                kept = above_end > 0 && old->end <= to ? old + 1 : old;
            }
            from = end;
            if (old->end >= to) {
                break;
            }
            ++old;
        }
        // The horizon may jump at a void's edge.
        double horizon = old->at(to);
        while (old->end == to) {
            horizon = std::max(horizon, (++old)->at(to));
        }
        clearances[j] = rises[j] - (horizon * depth);
    }
    merged_.insert(merged_.end(), kept, pieces_.end());

    // A sample on the octant's edge counts even if its one neighbour is void or missing.
    clearances[0] = rises[0] - (axis_ * depth);
    axis_ = std::fmax(axis_, rises[0] * per_depth);
    if (layer < std::ssize(rises)) {
        clearances[layer] = rises[layer] - (diagonal_ * depth);
        diagonal_ = std::fmax(diagonal_, rises[layer] * per_depth);
    }
    std::swap(pieces_, merged_);
}

} // namespace relievo
