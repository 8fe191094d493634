#pragma once

#include "core/heights.hpp"
#include "scene/notes.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <span>

namespace relievo {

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

    void add_notes(ImportNotes& notes) const;

private:
    struct Marker {
        float value;
        bool found = false;
        bool real = false;
    };

    std::optional<double> chosen_;
    mutable std::mutex mutex_;
    std::array<Marker, 15> markers_{{{-9999},
                                     {-9999.9F},
                                     {-32766},
                                     {-32767},
                                     {-32768},
                                     {32767},
                                     {65535},
                                     {-99999},
                                     {99999},
                                     {-999999},
                                     {999999},
                                     {-1e6},
                                     {1e6},
                                     {-9999999},
                                     {9999999}}};
    bool found_vast_ = false;
    HeightRange others_;
};

} // namespace relievo
