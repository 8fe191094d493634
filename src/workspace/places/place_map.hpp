#pragma once

#include "core/geometry.hpp"
#include "core/image.hpp"
#include "core/tasks/progress.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

struct PlaceMap {
    Bounds part; ///< Of the web map. See to_web_map().
    std::shared_ptr<const Image> picture;
    std::string problem; ///< Why the imagery is left out.
};

/// A small shaded map to choose an area on. It is made from the sources that the user has chosen, and no
/// other.
struct PlaceMapQuery {
    Bounds part;
    glm::ivec2 pixels{0};
    OnlineSource elevation;
    std::optional<OnlineSource> imagery;
    bool quick = false; ///< See AsyncQuery.

    /// Files of one degree are too large to make a map from.
    [[nodiscard]] bool has_relief() const { return is_zoom_template(elevation.address); }

    [[nodiscard]] PlaceMap run(const Progress& progress) const;
    bool operator==(const PlaceMapQuery&) const = default;
};

} // namespace relievo
