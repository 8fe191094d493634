#pragma once

#include "io/vectors/features.hpp"
#include "terrain/dem.hpp"
#include "terrain/polylines.hpp"

#include <string>

namespace relievo {

/// What a vector layer draws over the ground's colours, and the lines that tools can follow.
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
    std::vector<Place> places; ///< The first few thousand labels.
    std::vector<Track> tracks; ///< Its lines, the longest first.
};

/// The longest first.
[[nodiscard]] std::vector<Overlay::Track> tracks_of(const Features& features, const Georeference& place);

} // namespace relievo
