#pragma once

#include "analysis/probe.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// What is needed to read a scene's layers.
struct LayerSources {
    Terrain terrain;
    Layers layers;
    std::optional<LocalTime> time;
    glm::dvec3 shift{0.0};

    [[nodiscard]] static LayerSources of(const Terrain& terrain, const Scene& scene) {
        return {terrain, scene.layers, scene.look.time, scene.comparison.shift};
    }
    bool operator==(const LayerSources&) const = default;
};

/// The second DEM's height, and then the value of each visible layer from the top, apart from those that only
/// show the elevation, slope or aspect. Every cell has the same list. It may read files, and throw.
[[nodiscard]] std::vector<LayerReading> read_layers(const LayerSources& sources, const GroundMetric& metric,
                                                    CellPoint cell);

} // namespace relievo
