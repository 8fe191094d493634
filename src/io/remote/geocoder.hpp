#pragma once

#include "core/geometry.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

struct PlaceMatch {
    std::string name;   ///< "Mount Rainier".
    std::string detail; ///< "volcano, Washington, United States".
    Bounds area;        ///< Enough ground to see it in. See geo/area.hpp.
};

/// The likeliest first. Coordinates, with the latitude first unless letters say otherwise, are answered with
/// no request. Throws an Error if nothing matches.
[[nodiscard]] std::vector<PlaceMatch> find_places(std::string_view text, const OnlineSource& geocoder);

} // namespace relievo
