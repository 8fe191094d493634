#pragma once

#include "core/points.hpp"
#include "scene/camera.hpp"

namespace relievo {

/// A camera and the picture that it fills.
struct ViewState {
    Camera camera;
    glm::dvec2 size{1.0}; ///< In pixels, or in whatever else positions in the picture are measured.
    /// What is drawn of the picture, from its lower left (-1, -1) to its upper right (1, 1).
    Bounds part{glm::dvec2(-1), glm::dvec2(1)};

    [[nodiscard]] double aspect() const { return size.x / size.y; }

    /// From the clip space of the picture to that of its part.
    [[nodiscard]] glm::dmat4 to_part() const;

    /// The ray through a position in the picture.
    [[nodiscard]] Ray ray(ScreenPoint position) const;

    /// Where a point of the scene shows. Empty if that is out of the picture.
    [[nodiscard]] std::optional<ScreenPoint> project(const glm::dvec3& point) const;

    bool operator==(const ViewState&) const = default;
};

} // namespace relievo
