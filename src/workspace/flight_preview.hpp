#pragma once

#include "navigation/camera_controller.hpp"

namespace relievo {

/// The flight through a scene's viewpoints, to be drawn and scrubbed. It is planned from the heights at hand,
/// and again only when something that it depends on changes.
class FlightPreview {
public:
    /// Null if there are too few viewpoints.
    const Tour* follow(const Scene& scene, const CameraController& controller);

    /// Positions at even times.
    [[nodiscard]] const std::vector<glm::dvec3>& path() const { return path_; }

private:
    struct Inputs {
        std::vector<NamedView> views;
        Placement placement;
        Framing framing;
        double seconds = 0;

        bool operator==(const Inputs&) const = default;
    };

    Inputs inputs_;
    std::optional<Tour> tour_;
    std::vector<glm::dvec3> path_;
};

} // namespace relievo
