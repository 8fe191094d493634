#pragma once

#include "navigation/markers.hpp"
#include "terrain/terrain.hpp"
#include "workspace/async_query.hpp"

#include <list>

namespace relievo {

/// Answers a Scene's ToolInputs, for the window and the commands alike.
class ToolRunner {
public:
    explicit ToolRunner(const WakeCallback& wake = [] {})
        : wake_(wake), profile_(wake), viewshed_(wake), flood_(wake) {}

    struct Pace {
        Milliseconds timeout{0};
        bool dragging = false;    ///< Settles for coarse answers.
        bool flood_totals = true; ///< Whether they are wanted even if the water connects to no point.
    };

    void follow(const std::shared_ptr<const Dem>& dem, const Placement& placement, const Scene& scene,
                const Pace& pace);

    /// Follows to the end, and throws the first error.
    void settle(const Terrain& terrain, const Scene& scene);

    void cancel();

    [[nodiscard]] const ToolResults& results() const { return results_; }
    [[nodiscard]] Annotations annotations(bool with_crop) const;
    [[nodiscard]] bool busy() const;

private:
    struct ProfileQuery {
        GroundMetric metric;
        Points path;
        bool quick;
        [[nodiscard]] Profile run(const Progress& progress) const {
            return profile_along(metric, path, progress);
        }
        bool operator==(const ProfileQuery&) const = default;
    };
    struct ViewshedQuery {
        GroundMetric metric;
        glm::dvec2 observer;
        ViewshedSettings sight;
        std::size_t samples;
        bool quick;
        [[nodiscard]] Viewshed run(const Progress& progress) const {
            return viewshed_from(metric, observer, sight, samples, progress);
        }
        bool operator==(const ViewshedQuery&) const = default;
    };
    struct FloodQuery {
        GroundMetric metric;
        double level;
        std::optional<glm::dvec2> from;
        std::size_t samples;
        bool quick;
        [[nodiscard]] Flood run(const Progress& progress) const {
            return flood(metric, level, from, samples, progress);
        }
        bool operator==(const FloodQuery&) const = default;
    };
    struct OverlayQuery {
        std::shared_ptr<const Dem> dem;
        std::filesystem::path file;
        std::size_t number;
        bool quick = false;
        [[nodiscard]] Overlay run(const Progress& progress) const {
            return load_overlay(file, *dem, number, progress);
        }
        bool operator==(const OverlayQuery&) const = default;
    };

    /// A line through some cells, made anew only when they change.
    struct Trace {
        Polylines style;
        Points cells;
        std::shared_ptr<const Polylines> lines;

        void follow(Points wanted, glm::ivec2 size);
    };

    void start_afresh(const std::shared_ptr<const Dem>& dem);
    void follow_overlays(const Paths& files, Milliseconds timeout);

    WakeCallback wake_;
    std::shared_ptr<const Dem> dem_;
    ToolInputs tools_;
    std::optional<double> water_level_;
    bool viewshed_moving_ = false; ///< Whether the drag in hand has changed its question.
    bool flood_moving_ = false;

    AsyncQuery<ProfileQuery, Profile> profile_;
    AsyncQuery<ViewshedQuery, Viewshed> viewshed_;
    AsyncQuery<FloodQuery, Flood> flood_;
    std::list<AsyncQuery<OverlayQuery, Overlay>> overlays_;
    Trace path_{{.colour = kPathColour, .width_px = 2.6F}};
    Trace crop_{{.colour = kCropColour, .width_px = 2}};
    ToolResults results_;
};

} // namespace relievo
