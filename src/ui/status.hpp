#pragma once

#include "scene/camera.hpp"
#include "terrain/frame_stats.hpp"
#include "terrain/terrain.hpp"

#include <optional>
#include <string>

namespace relievo::ui {

struct Loading {
    std::string name;
    double progress = 0;
};

/// The ground under the cursor.
struct Probe {
    glm::dvec2 cell{0.0};
    float height = 0;
};

/// What the panels show and cannot edit.
struct Status {
    const Terrain* terrain = nullptr; ///< Null until the first one has loaded.
    Camera camera;
    FrameStats frame;
    bool rebuilding = false; ///< A fixed grid is being built.
    bool refining = false;   ///< The picture is not final yet.
    std::optional<Loading> loading;
    std::optional<Loading> saving;
    Motion touring = Motion::Still;
    std::string confirmation; ///< Of what has just been done.
    std::optional<Probe> probe;
    std::string error;
    bool warnings_dismissed = false; ///< Those among the terrain's notes.
    std::string renderer;
    std::string fly_keys;   ///< What this keyboard has in the places of W A S D,
    std::string climb_keys; ///< and of Q E.
};

} // namespace relievo::ui
