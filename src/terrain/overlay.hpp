#pragma once

#include "scene/tools/tool_inputs.hpp"
#include "terrain/dem.hpp"
#include "terrain/polylines.hpp"

#include <string>

namespace relievo {

/// A vector file, placed on one DEM.
struct Overlay {
    struct Place {
        std::string name;
        UvPoint uv;
        double height;
    };
    struct Track {
        std::string name;
        MapPoints points; ///< With a kPathBreak between its parts.
        std::size_t parts = 1;
    };

    std::shared_ptr<const Polylines> lines;
    std::shared_ptr<const Polylines> dots;
    std::vector<Place> places; ///< The first few thousand points that have names.
    std::vector<Track> tracks; ///< Its lines, the longest first.
    std::string summary;       ///< Such as "2 lines, 14 points".
};

/// `number` chooses its colour. Throws as read_features() does.
[[nodiscard]] Overlay load_overlay(const std::filesystem::path& file, const Dem& dem, std::size_t number,
                                   const Progress& progress = {});

} // namespace relievo
