#include "terrain/light/horizon.hpp"

#include "terrain/cut.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

/// Either will do beside a void.
float blend_pair(float a, float b, float part) {
    const float both = a + ((b - a) * part);
    return is_void(both) ? std::fmax(a, b) : both;
}

/// The upper convex hull of the ground passed so far along a line, on which every horizon lies. Each point is
/// added and dropped once. Timonen and Westerholm, "Scalable Height Field Self-Shadowing".
class UpperHull {
public:
    void clear() { hull_.clear(); }

    /// Moves on to a point further along, and returns the steepest rise back from it, per step.
    float advance(float along, float height) {
        while (hull_.size() >= 2) {
            const glm::vec2 last = hull_.back();
            const glm::vec2 before = hull_[hull_.size() - 2];
            if ((last.y - height) * (along - before.x) > (before.y - height) * (along - last.x)) {
                break;
            }
            hull_.pop_back();
        }
        const float rise = hull_.empty() ? 0 : (hull_.back().y - height) / (along - hull_.back().x);
        hull_.emplace_back(along, height);
        return std::max(rise, 0.0F);
    }

private:
    std::vector<glm::vec2> hull_;
};

/// Parallel lines, one sample apart, that run away from a direction. `u` counts along the axis that they
/// follow most, and `v` along the other. Line j has v = j + drift * u whatever the rect, so that neighbours
/// agree.
class Sweep {
public:
    Sweep(const std::vector<Samples>& rings, const CellRect& rect, glm::dvec2 towards, int reach)
        : rings_(&rings), rect_(rect), reach_(reach), u_(std::abs(towards.x) >= std::abs(towards.y) ? 0 : 1),
          v_(1 - u_), way_(towards[u_] > 0 ? -1 : 1), drift_(towards[v_] / towards[u_]) {}

    /// Rise per step.
    Grid<float> run() && {
        const double at_begin = drift_ * rect_.begin[u_];
        const double at_end = drift_ * (rect_.end[u_] - 1);
        const int first_line = static_cast<int>(std::floor(rect_.begin[v_] - std::max(at_begin, at_end)));
        const int last_line =
            static_cast<int>(std::floor(rect_.end[v_] - 1 - std::min(at_begin, at_end))) + 1;
        Grid<float> lines({rect_.size()[u_], last_line - first_line + 1}, kVoid);
        for (int line = first_line; line <= last_line; ++line) {
            follow(line, lines.row(line - first_line));
        }

        Grid<float> rises(rect_.size());
        for (glm::ivec2 at(0); at[u_] < lines.columns(); ++at[u_]) {
            const double line = rect_.begin[v_] - (drift_ * (rect_.begin[u_] + at[u_]));
            const int row = static_cast<int>(std::floor(line)) - first_line;
            const auto part = static_cast<float>(glm::fract(line));
            for (at[v_] = 0; at[v_] < rect_.size()[v_]; ++at[v_]) {
                rises[at] = blend_pair(lines(at[u_], row + at[v_]), lines(at[u_], row + at[v_] + 1), part);
            }
        }
        return rises;
    }

private:
    /// `u` is a multiple of the ring's spacing. Void off the ring.
    [[nodiscard]] float height_at(int ring, int line, int u) const {
        const Samples& samples = (*rings_)[ring];
        const double v = ((line + (drift_ * u)) / (1 << ring)) - samples.rect.begin[v_];
        const glm::ivec2 size = samples.heights.size();
        glm::ivec2 at;
        at[u_] = (u >> ring) - samples.rect.begin[u_];
        if (at[u_] < 0 || at[u_] >= size[u_] || v < 0 || v > size[v_] - 1) {
            return kVoid;
        }
        at[v_] = static_cast<int>(v);
        glm::ivec2 next = at;
        next[v_] = std::min(at[v_] + 1, size[v_] - 1);
        const float height = samples.heights[at];
        return height + ((samples.heights[next] - height) * static_cast<float>(v - at[v_]));
    }

    void follow(int line, std::span<float> rises) {
        // The stretch of it that is within a sample of the rect.
        int low = rect_.begin[u_];
        int high = rect_.end[u_] - 1;
        if (std::abs(drift_) > 1e-6) {
            const auto [from, to] =
                std::minmax({(rect_.begin[v_] - 1 - line) / drift_, (rect_.end[v_] - line) / drift_});
            low = static_cast<int>(std::max<double>(low, std::floor(from)));
            high = static_cast<int>(std::min<double>(high, std::ceil(to)));
        }
        const int entry = way_ > 0 ? low : high;
        const auto visit = [&](int ring, int u) {
            const float height = height_at(ring, line, u);
            return is_void(height) ? kVoid : hull_.advance(static_cast<float>((u - entry) * way_), height);
        };

        hull_.clear();
        for (int ring = static_cast<int>(rings_->size()) - 1; ring >= 0; --ring) {
            const int spacing = 1 << ring;
            const int nearest = ring == 0 ? 0 : reach_ << (ring - 1);
            int u = (entry - (way_ * (reach_ << ring)) + (way_ > 0 ? spacing - 1 : 0)) & -spacing;
            for (; (entry - u) * way_ > nearest; u += way_ * spacing) {
                visit(ring, u);
            }
        }
        for (int i = 0; i <= high - low; ++i) {
            const int u = entry + (way_ * i);
            rises[u - rect_.begin[u_]] = visit(0, u);
        }
    }

    const std::vector<Samples>* rings_;
    CellRect rect_;
    int reach_;
    int u_;
    int v_;
    int way_;      ///< Along u: 1 or -1.
    double drift_; ///< Of v for each u.
    UpperHull hull_;
};

/// Scaled so that its larger component is 1 or -1.
glm::dvec2 step_of(glm::dvec2 direction) {
    return direction / std::max(std::abs(direction.x), std::abs(direction.y));
}

} // namespace

Horizons::Horizons(const Pyramid& pyramid, int level, const CellRect& rect, glm::dvec2 cell, int reach,
                   std::optional<glm::dvec2> only, const std::stop_token& stop)
    : cells_(pyramid.size()), reach_(reach), rect_(rect), spacing_(cell * static_cast<double>(1 << level)) {
    constexpr int kMargin = 3;
    const glm::dvec2 step = only ? step_of(*only / spacing_) : glm::dvec2(0);
    const glm::ivec2 before =
        only ? glm::ivec2(glm::max(-step, 0.0) * static_cast<double>(reach)) : glm::ivec2(reach);
    const glm::ivec2 after =
        only ? glm::ivec2(glm::max(step, 0.0) * static_cast<double>(reach)) : glm::ivec2(reach);
    const glm::ivec2 samples = level_size(pyramid.size(), level);
    for (int ring = 0; ring == 0 || (reach << (ring - 1)) < std::max(samples.x, samples.y); ++ring) {
        const CellRect around{(rect.begin >> ring) - before, (rect.end >> ring) + after};
        rings_.push_back(pyramid.read(level + ring, around.grown(kMargin), stop));
    }
}

void Horizons::keep_within(const Cut* cut) {
    if (cut != nullptr) {
        std::ranges::for_each(rings_, [&](Samples& ring) { cut->clear_outside(ring, cells_); });
    }
}

Grid<float> Horizons::towards(glm::dvec2 direction) const {
    const glm::dvec2 step = step_of(direction / spacing_);
    Grid<float> rises = Sweep(rings_, rect_, step, reach_).run();
    const auto per_ground = static_cast<float>(1 / glm::length(step * spacing_));
    for (float& rise : rises.cells()) {
        rise *= per_ground;
    }
    return rises;
}

} // namespace relievo
