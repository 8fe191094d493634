#pragma once

#include "scene/options/overrides.hpp"
#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>

#include <tuple>

namespace relievo::test {

/// Scanned as `info` does it, unless the repairs are asked for.
inline std::shared_ptr<const Dem> dem_of(const Paths& files, const DemImport& import = {},
                                         bool repaired = false) {
    return load_terrain({.dem = {files, import}}, {.exact = true, .as_stored = !repaired}).dem;
}

inline Grid<float> cells_of(const Dem& dem) {
    return dem.pyramid->source().read(0, full_rect(dem.size));
}

inline Grid<float> cells_of(const std::string& file, const DemImport& import = {}) {
    return cells_of(*dem_of({file}, import));
}

inline std::string text_of(const ImportNotes& notes) {
    std::string text;
    for (const Note& note : notes) {
        text += note.text + "\n";
    }
    return text;
}

/// Each on a line.
inline std::string warnings_of(const Dem& dem) {
    std::string text;
    for (const Note& note : dem.notes) {
        text += note.weight == kWarning ? note.text + "\n" : "";
    }
    return text;
}

/// The overrides that the buttons of its warnings set.
inline DemImport cured(const Dem& dem) {
    Imports imports;
    for (const Note& note : dem.notes) {
        if (note.weight == kWarning && note.cure) {
            apply(*note.cure, imports);
        }
    }
    return imports.dem;
}

inline float height_at(const Dem& dem, glm::dvec2 map) {
    return dem.cell_at(dem.georeference.uv_of(MapPoint(map)));
}

/// The error that opening the file gives.
inline std::string refusal(const std::string& file, const DemImport& import = {}) {
    try {
        std::ignore = dem_of({file}, import);
    } catch (const Error& error) {
        return error.what();
    }
    return "opened";
}

/// Infinite if the two differ in size or in where their voids are.
inline double largest_difference(const Grid<float>& a, const Grid<float>& b) {
    double largest = a.size() == b.size() ? 0 : INFINITY;
    for (std::size_t i = 0; std::isfinite(largest) && i < a.cells().size(); ++i) {
        const float one = a.cells()[i];
        const float other = b.cells()[i];
        largest = is_void(one) != is_void(other) ? INFINITY : std::fmax(largest, std::abs(one - other));
    }
    return largest;
}

inline Grid<float> scaled(Grid<float> grid, double by, double plus = 0) {
    std::ranges::for_each(grid.cells(), [=](float& value) { value = (value * by) + plus; });
    return grid;
}

/// Whole metres from 200 to 1000, different in every direction.
inline Grid<float> hills(glm::ivec2 size) {
    const Grid<float> rough = rough_heights(size, 5);
    return heights_from(size, [&](int x, int y) { return std::round(200 + (1000 * rough(x, y))); });
}

} // namespace relievo::test
