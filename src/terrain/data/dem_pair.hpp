#pragma once

#include "scene/comparison.hpp"
#include "terrain/data/placed_grid.hpp"
#include "terrain/dem.hpp"

namespace relievo {

/// A scene's DEM, the "before", with a second one of the same ground, the "after". Positions are among the
/// cells of the first, and `shift` is a Comparison's. Immutable, so any thread may use it.
class DemPair {
public:
    /// Throws an Error if they cannot be compared.
    DemPair(std::shared_ptr<const Dem> before, std::shared_ptr<const Dem> after);

    [[nodiscard]] const Dem& before() const { return *before_; }
    [[nodiscard]] const Dem& after() const { return *after_; }
    /// What the user should know of the two together.
    [[nodiscard]] const ImportNotes& notes() const { return notes_; }

    // These are void where a DEM has no height.
    [[nodiscard]] Grid<float> before_at(const SampleGrid& samples) const {
        return before_grid_.sample(samples);
    }
    [[nodiscard]] Grid<float> after_at(SampleGrid samples, const glm::dvec3& shift) const;
    [[nodiscard]] double after_at(CellPoint cell, const glm::dvec3& shift) const;
    /// After minus before.
    [[nodiscard]] Grid<float> difference(const SampleGrid& samples, const glm::dvec3& shift) const;

    /// The cells that both may cover.
    [[nodiscard]] CellRect overlap() const;
    /// How many cells of the second there are along one of the first.
    [[nodiscard]] double density() const {
        return std::sqrt(after_grid_.density().x * after_grid_.density().y);
    }
    /// Into how many parts to divide a side of the first's cells, so as to match.
    [[nodiscard]] int division() const {
        return static_cast<int>(std::clamp(std::round(density()), 1.0, 1e6));
    }

    /// What a coarse look at the overlap shows, with no shift.
    struct Summary {
        HeightRange usual_difference;
        HeightRange after_range;
        double covered = 0;      ///< The fraction of the first that has a difference.
        bool other_unit = false; ///< Whether one seems to have been read as metres, and to be in feet.
    };
    [[nodiscard]] const Summary& summary() const { return summary_; }

    /// The horizontal part of a shift, in cells.
    [[nodiscard]] glm::dvec2 in_cells(const glm::dvec3& shift) const;

private:
    void summarise();
    void add_notes();

    std::shared_ptr<const Dem> before_;
    std::shared_ptr<const Dem> after_;
    PlacedGrid before_grid_;
    PlacedGrid after_grid_;
    Summary summary_;
    ImportNotes notes_;
};

/// The first DEM with the second's heights east of the swipe, wherever that has any. It takes a moment to
/// make, whatever their size.
[[nodiscard]] std::shared_ptr<const Pyramid> swiped(std::shared_ptr<const DemPair> pair,
                                                    const Comparison& comparison, const Progress& progress);

} // namespace relievo
