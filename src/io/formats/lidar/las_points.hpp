#pragma once

#include "io/formats/lidar/las_header.hpp"

#include <glm/ext/vector_uint3_sized.hpp>

#include <functional>

namespace relievo {

struct LidarPoint {
    glm::dvec2 place;
    float height;
    glm::u16vec3 colour;
    bool ground;
};

using PointVisitor = std::function<void(std::span<const LidarPoint>)>;

/// Passes on `count` points from `first` in batches, without the noise classes and the withheld points.
/// Threads may read parts of one file at once. Throws if it is damaged, or is LAZ and the build has no
/// LASzip.
void read_las_points(const LasHeader& header, std::uint64_t first, std::uint64_t count,
                     const PointVisitor& visit);

} // namespace relievo
