#include "erosion.hpp"

#include "drainage.hpp"
#include "noise.hpp"

#include <algorithm>
#include <cmath>

namespace sample {
namespace {

/// Adds height at a point, shared bilinearly between the four nodes around it.
void deposit(Field& height, glm::vec2 point, float amount) {
    const glm::vec2 grid = (point + height.width() / 2) / height.spacing();
    for (const glm::vec2 offset : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
        const glm::vec2 corner = glm::floor(grid) + offset;
        const glm::vec2 weight = 1.0F - glm::abs(grid - corner);
        height[height.node_at(glm::ivec2(corner))] += amount * weight.x * weight.y;
    }
}

} // namespace

void incise(Field& height, const Field& uplift, const Field& max_slope, float time_step, std::uint32_t seed) {
    constexpr float kConcavity = 0.7F;
    const Drainage drainage = route_water(height, seed);
    for (const int node : drainage.order) {
        const int receiver = drainage.receiver[node];
        if (receiver == node) {
            continue;
        }
        const float run = glm::distance(height.position(node), height.position(receiver));
        const float power = time_step * std::pow(drainage.area[node], kConcavity) / run;
        const float cut =
            (height[node] + (time_step * uplift[node]) + (power * height[receiver])) / (1 + power);
        const float stable = std::min(cut, height[receiver] + (max_slope[node] * run));
        height[node] = glm::mix(cut, stable, 0.5F); // Part way, so that the random routes average out.
    }
}

void fill_valleys(Field& height, int steps) {
    for (int step = 0; step < steps; ++step) {
        const Field smooth = height.blurred(1);
        for (int node = 0; node < height.count(); ++node) {
            const float lowland = 1 - glm::smoothstep(0.0F, 5.0F, height[node]);
            const float gap = smooth[node] - height[node];
            height[node] += gap * lowland * lowland * (gap > 0 ? 1.0F : 0.15F);
        }
    }
}

void weather(Field& height, int drops, std::uint32_t seed) {
    constexpr int kLifetime = 48;      // steps of one cell
    constexpr float kInertia = 0.3F;   // weight of the old heading against the slope
    constexpr float kCapacity = 0.6F;  // load that a drop can hold, per unit of fall in one step
    constexpr float kExchange = 0.08F; // share of its spare capacity or excess load settled in one step
    for (int drop = 0; drop < drops; ++drop) {
        glm::vec2 point =
            (glm::vec2(random_unit({drop, 0}, seed), random_unit({drop, 1}, seed)) - 0.5F) * height.width();
        glm::vec2 heading(0);
        float load = 0;
        for (int step = 0; step < kLifetime; ++step) {
            heading = heading * kInertia - height.gradient(point);
            if (glm::length(heading) < 1e-6F) {
                break;
            }
            heading = glm::normalize(heading);
            const glm::vec2 next = point + heading * height.spacing();
            const float fall = height(point) - height(next);
            const float taken = kExchange * ((kCapacity * fall) - load);
            deposit(height, point, -taken);
            load += taken;
            point = next;
        }
    }
}

} // namespace sample
