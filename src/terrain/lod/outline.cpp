#include "terrain/lod/outline.hpp"

#include "core/heights.hpp"
#include "io/source.hpp"
#include "terrain/terrain.hpp"

#include <array>

namespace relievo {
namespace {

class Tracer {
public:
    Tracer(const Samples& samples, glm::ivec2 cells)
        : samples_(&samples), across_{cells.x, samples.level}, down_{cells.y, samples.level},
          last_(level_size(cells, samples.level) - 1) {}

    /// Marching squares: walking clockwise round the quad, an edge joins each exit from the ground to the
    /// next entry.
    void trace(glm::ivec2 quad, std::vector<Edge>& edges) const {
        const std::array corners{quad, quad + glm::ivec2(1, 0), quad + 1, quad + glm::ivec2(0, 1)};
        const std::array on_side{quad.y == 0, quad.x + 1 == last_.x, quad.y + 1 == last_.y, quad.x == 0};
        constexpr std::array kOutward{glm::vec2(0, -1), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(-1, 0)};
        const auto corner = [&](int i) { return corners[i % 4]; };
        const auto middle = [&](int i) { return (place(corner(i)) + place(corner(i + 1))) / 2.0; };
        for (int i = 0; i < 4; ++i) {
            const bool first = valid(corner(i));
            const bool second = valid(corner(i + 1));
            if (on_side[i] && (first || second)) {
                edges.push_back({first ? place(corner(i)) : middle(i),
                                 second ? place(corner(i + 1)) : middle(i), kOutward[i]});
            }
            if (first && !second) {
                int entry = i + 1;
                while (!valid(corner(entry + 1))) {
                    ++entry;
                }
                edges.push_back({middle(i), middle(entry), towards_voids(quad)});
            }
        }
    }

private:
    [[nodiscard]] bool valid(glm::ivec2 sample) const {
        const CellRect& rect = samples_->rect;
        return !is_void(samples_->heights[glm::clamp(sample, rect.begin, rect.end - 1) - rect.begin]);
    }

    [[nodiscard]] glm::dvec2 place(glm::ivec2 sample) const {
        return {across_.position(sample.x), down_.position(sample.y)};
    }

    /// Over several samples, so that a stepped edge is lit like the line that it stands for.
    [[nodiscard]] glm::vec2 towards_voids(glm::ivec2 quad) const {
        constexpr int kReach = 4;
        glm::vec2 sum(0);
        for (int y = 1 - kReach; y <= kReach; ++y) {
            for (int x = 1 - kReach; x <= kReach; ++x) {
                const glm::vec2 offset = glm::vec2(x, y) - 0.5F;
                sum += valid(quad + glm::ivec2(x, y))
                           ? glm::vec2(0)
                           : offset * std::max(0.0F, (kReach * kReach) - glm::dot(offset, offset));
            }
        }
        return sum;
    }

    const Samples* samples_;
    Axis across_;
    Axis down_;
    glm::ivec2 last_;
};

} // namespace

std::vector<Edge> outline_of(const Samples& samples, const CellRect& rect, glm::ivec2 cells) {
    constexpr std::size_t kMaxEdges = 6000;
    const Tracer tracer(samples, cells);
    const CellRect quads = rect.clipped(full_rect(level_size(cells, samples.level) - 1));
    std::vector<Edge> edges;
    for (int y = quads.begin.y; y < quads.end.y; ++y) {
        for (int x = quads.begin.x; x < quads.end.x; ++x) {
            tracer.trace({x, y}, edges);
        }
        if (edges.size() > kMaxEdges) {
            return {};
        }
    }
    return edges;
}

} // namespace relievo
