#pragma once

#include "app/enquiry.hpp"
#include "terrain/markers.hpp"
#include "terrain/terrain.hpp"

#include <list>

namespace relievo {

/// Answers a Scene's Inspection, for the window and the commands alike.
class Inspector {
public:
    explicit Inspector(const Wake& wake = [] {})
        : wake_(wake), profile_(wake), viewshed_(wake), flood_(wake) {}

    struct Pace {
        Milliseconds patience{0};
        bool dragging = false;    ///< Settles for coarse answers.
        bool flood_totals = true; ///< Whether they are wanted even if the water connects to no point.
    };

    void follow(const std::shared_ptr<const Dem>& dem, const Placement& placement, const Scene& scene,
                const Pace& pace);

    /// Follows to the end, and throws the first error.
    void settle(const Terrain& terrain, const Scene& scene);

    void cancel();

    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] Annotations annotations(bool with_crop) const;
    [[nodiscard]] bool busy() const;

private:
    struct PathQuestion {
        Ruler ruler;
        Points path;
        bool quick;
        [[nodiscard]] Profile answer(const Progress& progress) const {
            return profile_along(ruler, path, progress);
        }
        bool operator==(const PathQuestion&) const = default;
    };
    struct SightQuestion {
        Ruler ruler;
        glm::dvec2 observer;
        Sight sight;
        std::size_t samples;
        bool quick;
        [[nodiscard]] Viewshed answer(const Progress& progress) const {
            return viewshed_from(ruler, observer, sight, samples, progress);
        }
        bool operator==(const SightQuestion&) const = default;
    };
    struct FloodQuestion {
        Ruler ruler;
        double level;
        std::optional<glm::dvec2> from;
        std::size_t samples;
        bool quick;
        [[nodiscard]] Flood answer(const Progress& progress) const {
            return flood(ruler, level, from, samples, progress);
        }
        bool operator==(const FloodQuestion&) const = default;
    };
    struct FileQuestion {
        std::shared_ptr<const Dem> dem;
        std::filesystem::path file;
        std::size_t number;
        bool quick = false;
        [[nodiscard]] Overlay answer(const Progress& progress) const {
            return load_overlay(file, *dem, number, progress);
        }
        bool operator==(const FileQuestion&) const = default;
    };

    /// A line through some cells, made anew only when they change.
    struct Trace {
        Linework style;
        Points cells;
        std::shared_ptr<const Linework> lines;

        void follow(Points wanted, glm::ivec2 size);
    };

    void start_afresh(const std::shared_ptr<const Dem>& dem);
    void follow_overlays(const Paths& files, Milliseconds patience);

    Wake wake_;
    std::shared_ptr<const Dem> dem_;
    Inspection inspection_;
    std::optional<double> water_level_;
    bool viewshed_moving_ = false; ///< Whether the drag in hand has changed its question.
    bool flood_moving_ = false;

    Enquiry<PathQuestion, Profile> profile_;
    Enquiry<SightQuestion, Viewshed> viewshed_;
    Enquiry<FloodQuestion, Flood> flood_;
    std::list<Enquiry<FileQuestion, Overlay>> overlays_;
    Trace path_{{.colour = kPathColour, .width_px = 2.6F}};
    Trace crop_{{.colour = kCropColour, .width_px = 2}};
    Findings findings_;
};

} // namespace relievo
