#pragma once

#include "analysis/tool_results.hpp"
#include "export/exporter.hpp"
#include "io/read_failure.hpp"
#include "navigation/markers.hpp"
#include "terrain/lod/frame_stats.hpp"
#include "terrain/terrain.hpp"

#include <optional>
#include <string>

namespace relievo::ui {

struct TaskProgress {
    std::string name;
    double progress = 0;
};

/// What the panels show and cannot edit.
struct ViewModel {
    const Terrain* terrain = nullptr; ///< Null until the first one has loaded.
    Camera camera;
    FrameStats frame;
    bool rebuilding = false; ///< A fixed grid is being built.
    bool refining = false;   ///< The picture is not final yet.
    std::optional<TaskProgress> loading;
    std::optional<TaskProgress> saving;
    Motion touring = Motion::Still;
    std::string confirmation; ///< Of what has just been done.
    const ToolResults* results = nullptr;
    const QueryResult<Export>* preview = nullptr;
    std::optional<Prospect> prospect;
    std::vector<Marker> markers;       ///< Of the overlays' places.
    std::optional<glm::dvec2> hovered; ///< The cell under the cursor.
    std::string error;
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
