#pragma once

#include "core/languages.hpp"
#include "export/exporter.hpp"
#include "io/import_error.hpp"
#include "io/read_failure.hpp"
#include "navigation/markers.hpp"
#include "terrain/lod/frame_stats.hpp"
#include "terrain/terrain.hpp"
#include "workspace/height_readout.hpp"
#include "workspace/page_preview.hpp"
#include "workspace/places/place_finder.hpp"
#include "workspace/tools/tool_runner.hpp"

#include <optional>
#include <string>

namespace relievo::ui {

/// A small picture on the GPU.
struct Thumbnail {
    unsigned texture = 0; ///< 0 if there is none yet.
    glm::ivec2 size{0};
};

/// What the panels show and cannot edit.
struct ViewModel {
    const Terrain* terrain = nullptr; ///< Null until the first one has loaded.
    ViewState view;
    TerrainCollider collider;
    FrameStats frame;
    bool rebuilding = false; ///< A fixed grid is being built.
    bool refining = false;   ///< The picture is not final yet.
    std::optional<TaskProgress> loading;
    std::optional<TaskProgress> saving;
    Motion touring = Motion::Still;
    bool walking = false;
    bool full_screen = false;
    double tour_position = 0;
    /// Of the flight through the viewpoints, while their group is open.
    std::vector<glm::dvec3> flight_path;
    std::vector<Camera> flight_stops;
    std::string confirmation; ///< Of what has just been done.
    const ToolRunner* tools = nullptr;
    const PlaceFinder* places = nullptr;
    unsigned place_map = 0;     ///< The texture of its map.
    unsigned print_preview = 0; ///< Its texture.
    std::string cut_error;
    PagePreview::Shown page; ///< While a picture's sheet is open, as are the next two.
    unsigned page_texture = 0;
    Camera picture_camera; ///< The one that the page will have.
    bool offline = false;
    const Language* chosen_language = nullptr; ///< Null while it is the system's.
    Annotations annotations;
    std::vector<Thumbnail> thumbnails;             ///< By layer, while the Layers panel is open.
    std::vector<Marker> markers;                   ///< Of the overlays' places.
    std::optional<HeightReadout::Reading> hovered; ///< The cell under the cursor.
    std::string error;
    std::optional<ImportError> import_error; ///< The latest. It counts while `error` is its message.
    ReadFailures read_failures;
    bool warnings_dismissed = false; ///< Those among the terrain's notes.
    bool can_undo = false;
    bool can_redo = false;
    std::vector<Paths> recent;
    std::string renderer;
    std::string fly_keys;   ///< What this keyboard has in the places of W A S D,
    std::string climb_keys; ///< and of Q E.
};

} // namespace relievo::ui
