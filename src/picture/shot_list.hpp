#pragma once

#include "layers/bounce_light.hpp"
#include "navigation/tour.hpp"
#include "picture/depth_of_field.hpp"
#include "picture/page/page.hpp"
#include "render/viewport.hpp"
#include "terrain/overlay.hpp"

namespace relievo {

/// What one frame of a recording shows.
struct Shot {
    Camera camera;
    Page page;
    double line_width = 1; ///< Of a contour, in page units.
    std::optional<LocalTime> time;
    Focus focus;
    std::shared_ptr<const BounceLight> bounce; ///< Only for Quality::Best.

    /// What to draw for its map, in a picture with `scale` pixels to a page unit.
    [[nodiscard]] Viewport::Content content(const TerrainModule& terrain, const Scene& scene,
                                            double scale) const;
};

/// All that shots depend on.
struct ShotSetup {
    Scene scene; ///< With its effective() picture.
    Camera camera;
    Terrain terrain;
    TerrainCollider collider;
    Annotations annotations;
    std::vector<std::shared_ptr<const Overlay>> overlays;

    [[nodiscard]] static ShotSetup of(const TerrainModule& terrain, Scene scene, const Camera& camera,
                                      std::vector<std::shared_ptr<const Overlay>> overlays);

    bool operator==(const ShotSetup&) const = default;
};

/// Works out the camera, the page and the light for each frame of a still or a tour. Its answers are exact,
/// so they may wait for the DEM's file. It serves one thread at a time.
class ShotList {
public:
    explicit ShotList(ShotSetup setup)
        : setup_(std::move(setup)), collider_(setup_.collider.exact()),
          legend_(legend_of(setup_.terrain, setup_.scene, setup_.annotations)) {}

    /// Throws a UsageError if a flight has too few viewpoints.
    [[nodiscard]] Shot at(int frame, const Progress& progress);

private:
    [[nodiscard]] Camera camera_of(int frame);
    [[nodiscard]] std::optional<LocalTime> time_of(int frame) const;
    /// `view` is of the map, in page units.
    [[nodiscard]] std::vector<PlaceLabel> places_in(const ViewState& view) const;
    [[nodiscard]] MapMarks marks_for(const ViewState& view) const;
    [[nodiscard]] Focus focus_for(const ViewState& view, const PageAreas& areas) const;
    [[nodiscard]] std::shared_ptr<const BounceLight> bounce_at(const std::optional<LocalTime>& time,
                                                               const Progress& progress);

    ShotSetup setup_;
    TerrainCollider collider_;
    Legend legend_;
    std::optional<Tour> tour_; ///< Made for the first frame.
    std::shared_ptr<const BounceLight> bounce_;
};

} // namespace relievo
