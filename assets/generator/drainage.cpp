#include "drainage.hpp"

#include "noise.hpp"

#include <array>
#include <functional>
#include <queue>
#include <ranges>

namespace sample {
namespace {

constexpr int kUnreached = -1;
constexpr std::array<glm::ivec2, 8> kNeighbours{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

} // namespace

Drainage route_water(const Field& height, std::uint32_t seed) {
    Drainage drainage{.receiver = std::vector(height.count(), kUnreached),
                      .order = {},
                      .area = Field(height.size(), height.width())};
    auto& [receiver, order, area] = drainage;

    // Flood inwards from the border, lowest node first.
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore;
    for (int node = 0; node < height.count(); ++node) {
        const glm::ivec2 cell = height.cell(node);
        if (cell != glm::clamp(cell, 1, height.size() - 2)) {
            receiver[node] = node;
            shore.emplace(height[node], node);
        }
    }
    std::vector<bool> flooded(height.count());
    while (!shore.empty()) {
        const int node = shore.top().second;
        shore.pop();
        const glm::ivec2 cell = height.cell(node);
        float total_weight = 0;
        for (const glm::ivec2 step : kNeighbours) {
            const int next = height.node_at(cell + step);
            if (receiver[next] == kUnreached) {
                receiver[next] = node;
                shore.emplace(height[next], next);
            } else if (flooded[next] && height[next] < height[node] && receiver[node] != node) {
                // Reservoir sampling, weighted by the square of the slope.
                const float slope = (height[node] - height[next]) / glm::length(glm::vec2(step));
                total_weight += slope * slope;
                if (random_unit({node, next}, seed) * total_weight < slope * slope) {
                    receiver[node] = next;
                }
            }
        }
        flooded[node] = true;
        order.push_back(node);
    }

    for (const int node : std::views::reverse(order)) {
        area[node] += height.spacing() * height.spacing();
        if (receiver[node] != node) {
            area[receiver[node]] += area[node];
        }
    }
    return drainage;
}

} // namespace sample
