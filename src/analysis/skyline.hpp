#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace relievo {

/// The exact horizon of an eye, over an octant of a grid that is added in layers, nearest first. After
/// Haverkort, Toma and Zhuang, "Computing Visibility on Terrains in External Memory".
///
/// Sample j of layer k lies in the direction t = j / k, and ground at `rise` above the eye there has the
/// slope rise / k. Between two samples that slope is linear in t, so the horizon is a chain of line pieces,
/// and a layer merges into it in one pass. Most ground is hidden, so the chain is cut into sectors, and one
/// comparison passes over the part of a layer that lies under a sector's lowest point.
class RadialSkyline {
public:
    /// A sample is seen if a point `lift` above it is.
    explicit RadialSkyline(double lift);

    /// Sets `seen` to 1 for the samples that reach the horizon so far, and then raises the horizon. A void's
    /// rise is NaN. `seen` is as long as `rises`, and all 0.
    void add_layer(int layer, std::span<const double> rises, std::span<std::uint8_t> seen);

private:
    static constexpr int kSectors = 64; // A power of two, so that their edges are exact.
    static constexpr double kNothing = -1e30;

    /// Holds from the end of the piece before.
    struct Piece {
        double end;
        double at_zero;
        double per_t;

        [[nodiscard]] double at(double t) const { return at_zero + (per_t * t); }
    };
    struct Sector {
        std::vector<Piece> pieces;
        double lowest = kNothing; ///< No part of it is lower.
        bool risen = false;       ///< Since `lowest` was found.
    };
    class Chain;

    /// Merges the ground from sample `first` to sample `last`, which spans the sector if the grid does.
    void merge(int number, int layer, int first, int last, std::span<const double> rises,
               std::span<std::uint8_t> seen);
    void find_lowest(int number);

    double lift_;
    std::array<Sector, kSectors + 1> sectors_; ///< The last lies past the diagonal, and stays empty.
    std::vector<Piece> merged_;
    double axis_ = kNothing;
    double diagonal_ = kNothing;
};

} // namespace relievo
