#pragma once

#include "io/remote/catalogue.hpp"
#include "scene/scene.hpp"

namespace relievo {

/// Ground to be taken from online sources.
struct PlaceChoice {
    std::string name;
    std::optional<Bounds> area; ///< Empty until there is one.
    OnlineSource elevation;
    std::optional<int> zoom;
    std::optional<OnlineSource> imagery;

    /// The scene's own, if it is of a place. Otherwise the usual sources, with no area.
    [[nodiscard]] static PlaceChoice of(const Scene& scene, const Catalogue& catalogue);

    /// It needs an area.
    [[nodiscard]] FileRoles files() const;

    /// Whether the scene is of a place that this overlaps, so that its marks and layers still make sense.
    [[nodiscard]] bool continues(const Scene& scene) const;
    /// For such a scene.
    void apply_to(Scene& scene) const;

    bool operator==(const PlaceChoice&) const = default;
};

} // namespace relievo
