#include "analysis/skyline.hpp"

#include "core/grid.hpp"

#include <algorithm>
#include <cmath>

namespace relievo {

/// Writes the upper envelope of two lines at a time into room that is known to suffice.
class RadialSkyline::Chain {
public:
    explicit Chain(std::span<Piece> room) : first_(room.data()), last_(first_) { *last_ = {0, NAN, NAN}; }

    void append(const Piece& piece, double end) {
        last_ += last_->at_zero != piece.at_zero || last_->per_t != piece.per_t ? 1 : 0;
        *last_ = {end, piece.at_zero, piece.per_t};
    }

    void append_higher(const Piece& old, const Piece& ground, double from, double to) {
        const double above_start = ground.at(from) - old.at(from);
        const double above_end = ground.at(to) - old.at(to);
        const bool starts_above = above_start > 0; // Never beside a void.
        const bool ends_above = above_end > 0;
        if (starts_above != ends_above) {
            const double crossing = from + ((to - from) * (above_start / (above_start - above_end)));
            if (crossing > from) {
                append(starts_above ? ground : old, std::min(crossing, to));
            }
            raised_ = true;
            if (crossing >= to) {
                return;
            }
        }
        raised_ |= ends_above;
        append(ends_above ? ground : old, to);
    }

    [[nodiscard]] bool raised() const { return raised_; }
    [[nodiscard]] std::span<const Piece> pieces() const { return {first_ + 1, last_ + 1}; }

private:
    Piece* first_; ///< A sentinel.
    Piece* last_;
    bool raised_ = false;
};

RadialSkyline::RadialSkyline(double lift) : lift_(lift) {
    for (int i = 0; i <= kSectors; ++i) {
        sectors_.at(i).pieces = {{(i + 1.0) / kSectors, kNothing, 0}};
    }
}

void RadialSkyline::find_lowest(int number) {
    Sector& sector = sectors_.at(number);
    double from = static_cast<double>(number) / kSectors;
    sector.lowest = -kNothing;
    for (const Piece& piece : sector.pieces) {
        sector.lowest = std::min({sector.lowest, piece.at(from), piece.at(piece.end)});
        from = piece.end;
    }
    sector.risen = false;
}

void RadialSkyline::merge(int number, int layer, int first, int last, std::span<const double> rises,
                          std::span<std::uint8_t> seen) {
    Sector& sector = sectors_.at(number);
    const double depth = layer;
    const double per_depth = 1 / depth;
    const double edge = sector.pieces.back().end;
    merged_.resize(std::max(merged_.size(), 2 * (sector.pieces.size() + last - first + 1)));
    Chain chain(merged_);

    auto old = sector.pieces.cbegin();
    double from = static_cast<double>(number) / kSectors;
    for (int j = first + 1; j <= last; ++j) {
        const double step = rises[j] - rises[j - 1];
        const Piece ground{j / depth, (rises[j] - (j * step)) * per_depth, step};
        const double to = std::min(ground.end, edge);
        for (; old->end < to; from = (old++)->end) {
            chain.append_higher(*old, ground, from, old->end);
        }
        chain.append_higher(*old, ground, from, to);
        from = to;
        double horizon = old->at(to);
        if (old->end == to) { // It may jump here, at a void's edge.
            ++old;
            horizon = std::max(horizon, (to < edge ? *old : sectors_.at(number + 1).pieces.front()).at(to));
        }
        seen[j] = ground.end == to && rises[j] + lift_ >= horizon * depth ? 1 : 0;
    }

    if (chain.raised()) {
        std::for_each(old, sector.pieces.cend(), [&](const Piece& piece) { chain.append(piece, piece.end); });
        sector.pieces.assign(chain.pieces().begin(), chain.pieces().end());
        sector.risen = true;
    } else if (sector.risen) {
        find_lowest(number);
    }
}

void RadialSkyline::add_layer(int layer, std::span<const double> rises, std::span<std::uint8_t> seen) {
    const double depth = layer;
    const auto end = static_cast<int>(rises.size());
    for (int number = 0; number < kSectors; ++number) {
        const int first = number * layer / kSectors;
        const int last = std::min(divide_up((number + 1) * layer, kSectors), end - 1);
        const double hidden = (sectors_.at(number).lowest * depth) - std::max(lift_, 0.0);
        if (first < last &&
            std::ranges::any_of(
                rises.subspan(first, last - first + 1), [=](double rise) { return rise >= hidden; })) {
            merge(number, layer, first, last, rises, seen);
        }
    }

    // A sample on the octant's edge counts even if its one neighbour is void or missing.
    const auto look_along = [&](int j, double& horizon) {
        seen[j] = rises[j] + lift_ >= horizon * depth ? 1 : 0;
        horizon = std::fmax(horizon, rises[j] / depth);
    };
    look_along(0, axis_);
    if (layer < end) {
        look_along(layer, diagonal_);
    }
}

} // namespace relievo
