#pragma once

#include "mesh/triangulation.hpp"
#include "terrain/cut.hpp"
#include "terrain/overlay.hpp"

namespace relievo {

/// The shape of the terrain on a web page.
struct WebModel {
    Tin surface;
    Bounds uv_bounds;
    std::shared_ptr<const Cut> cut; ///< Or null.
};

/// What a page takes from the screen.
struct WebGround {
    Image lit; ///< The exported cells from above, from edge to edge.
    std::vector<Overlay::Place> places;
};

/// One HTML file, with its viewer, its data and their licences inside. Unless the scene sets the mesh, it is
/// under 10 MB.
[[nodiscard]] std::string web_page(const WebModel& model, const WebGround& ground, const Terrain& terrain,
                                   const Scene& scene, const std::string& credit, const Progress& progress);

} // namespace relievo
