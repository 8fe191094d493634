#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace relievo {

/// The exact horizon of an eye, over an octant of a grid that is added in layers, nearest first. After
/// Haverkort, Toma and Zhuang, "Computing Visibility on Terrains in External Memory".
///
/// Sample j of layer k lies in the direction t = j / k, and ground at `rise` above the eye there has the
/// slope rise / k. Between two samples that slope is linear in t, so the horizon is a chain of line pieces,
/// and a layer merges into it in one pass.
class RadialSkyline {
public:
    /// Sets `clearances` to how far each sample stands above the horizon so far, and then raises the horizon.
    /// A void's rise and clearance are NaN.
    void add_layer(int layer, std::span<const double> rises, std::vector<double>& clearances);

private:
    /// Holds from the end of the piece before.
    struct Piece {
        double end;
        double at_zero;
        double per_t;

        [[nodiscard]] double at(double t) const { return at_zero + (per_t * t); }
    };

    void append(Piece piece, double end);
    /// Puts `ground` in where it is higher than `old`. `above` is by how much, at the two ends of `stretch`.
    void raise(const Piece& old, const Piece& ground, glm::dvec2 stretch, glm::dvec2 above);

    static constexpr double kNothing = -1e30;
    std::vector<Piece> pieces_{{2, kNothing, 0}};
    std::vector<Piece> merged_;
    double axis_ = kNothing;
    double diagonal_ = kNothing;
};

} // namespace relievo
