#include "core/noise.hpp"

#include <cstdint>

namespace relievo {
namespace {

/// From -1 to 1.
float lattice_value(const glm::ivec3& corner) {
    const glm::uvec3 bits(corner);
    std::uint32_t hash = (bits.x * 0x9E3779B1U) ^ (bits.y * 0x85EBCA77U) ^ (bits.z * 0xC2B2AE3DU);
    hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU;
    hash = (hash ^ (hash >> 12U)) * 0x297A2D39U;
    return static_cast<float>(static_cast<std::int32_t>(hash)) * 0x1p-31F;
}

template <class Vector>
Vector eased(const Vector& part) {
    return part * part * (3.0F - (2.0F * part));
}

} // namespace

float solid_noise(const glm::dvec3& point) {
    const glm::ivec3 low = glm::ivec3(point) - glm::ivec3(glm::lessThan(point, glm::dvec3(0)));
    const glm::vec3 weight = eased(glm::vec3(point - glm::dvec3(low)));
    const auto edge = [&](int y, int z) {
        return glm::mix(lattice_value(low + glm::ivec3(0, y, z)), lattice_value(low + glm::ivec3(1, y, z)),
                        weight.x);
    };
    return glm::mix(glm::mix(edge(0, 0), edge(1, 0), weight.y), glm::mix(edge(0, 1), edge(1, 1), weight.y),
                    weight.z);
}

float tiling_noise(glm::vec2 point, int period) {
    const glm::vec2 low = glm::floor(point);
    const auto ramp = [&](int x, int y) {
        const glm::ivec2 corner = (glm::ivec2(low) + glm::ivec2(x, y)) & (period - 1);
        return glm::dot(glm::vec2(lattice_value({corner, period}), lattice_value({corner, -period})),
                        point - low - glm::vec2(x, y));
    };
    const glm::vec2 weight = eased(point - low);
    return glm::mix(glm::mix(ramp(0, 0), ramp(1, 0), weight.x), glm::mix(ramp(0, 1), ramp(1, 1), weight.x),
                    weight.y);
}

} // namespace relievo
