#pragma once

#include "layers/legend.hpp"
#include "navigation/tour.hpp"
#include "picture/map_marks.hpp"
#include "scene/camera.hpp"
#include "terrain/dem.hpp"

namespace relievo {

/// What one frame of a recording shows.
struct Shot {
    Camera camera;
    MapMarks marks;
    std::optional<LocalTime> time;
};

/// Works out the camera and the marks for each frame of a still or a tour. Its answers are exact, so they may
/// wait for the DEM's file. It serves one thread at a time.
class ShotList {
public:
    ShotList(Scene scene, const Camera& camera, std::shared_ptr<const Dem> dem,
             const TerrainCollider& collider, std::vector<std::shared_ptr<const Overlay>> overlays,
             Legend legend);

    /// Throws a UsageError if a flight has too few viewpoints.
    [[nodiscard]] Shot at(int frame);

private:
    [[nodiscard]] Camera camera_of(int frame);
    [[nodiscard]] ScaleBar scale_bar_for(const Camera& camera) const;

    Scene scene_;
    Camera camera_;
    std::shared_ptr<const Dem> dem_;
    TerrainCollider collider_;
    std::vector<std::shared_ptr<const Overlay>> overlays_;
    Legend legend_;
    std::optional<Tour> tour_; ///< Made for the first frame.
};

} // namespace relievo
