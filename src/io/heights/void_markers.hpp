#pragma once

#include "core/heights.hpp"
#include "scene/notes.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <span>

namespace relievo {

/// Whether people use this stored value for voids: 0, -1, 255, -999, -8888, -500 and their like, or a
/// usual marker after a change of unit.
[[nodiscard]] bool looks_like_marker(float value);

/// Turns nodata into NaN, declared or not, for all the tiles of one DEM.
///
/// An undeclared -9999 is a void on land and a depth in a trench, which only the other values can tell. So
/// the usual markers count as voids at first, and after a scan keep_real_heights() says whether that was
/// wrong.
class VoidMarkers {
public:
    /// `chosen` is the user's nodata value, which takes the place of all others.
    explicit VoidMarkers(std::optional<double> chosen) : chosen_(chosen) {}

    /// For stored values. `guess` is false where every value is ground, as in a picture. Any thread may call
    /// it.
    void remove_from(std::span<float> cells, std::optional<float> declared, bool guess);

    /// Whether an undeclared void has turned up. Overviews will have blended those into the ground.
    [[nodiscard]] bool found_undeclared() const;
    /// Forgets the range of the other values, but not which markers have turned up.
    void forget_range();

    /// Stops removing the markers that the other values come near. True if any of them has been removed.
    bool keep_real_heights();

    /// From now on removes a value that the shape of the ground has shown to be a marker.
    void assume(float value);

    /// The usual markers that have turned up, and whether each is kept as a height.
    [[nodiscard]] std::vector<std::pair<float, bool>> found() const;

    void add_notes(ImportNotes& notes) const;

    /// What it removes and what it has found, as plain bytes that can be stored with the results of a scan.
    struct State {
        static constexpr std::size_t kMaxAssumed = 2;

        unsigned found = 0; ///< A bit for each of the usual markers.
        unsigned real = 0;  ///< Likewise, for those that are heights here.
        unsigned found_vast = 0;
        unsigned assumed_count = 0;
        std::array<float, kMaxAssumed> assumed{};
        HeightRange others;
    };

    [[nodiscard]] State state() const;
    void restore(const State& state);

private:
    std::optional<double> chosen_;
    mutable std::mutex mutex_;
    State state_;
};

} // namespace relievo
