#pragma once

#include "scene/scene.hpp"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace relievo::ui {

enum class Command : std::uint8_t {
    OpenDem,
    OpenTexture,
    OpenFolder,
    TypePath,
    OpenSample,
    SwapFiles,
    RemoveTexture,
    Reread, ///< With the scene's overrides.
    CancelLoading,
    SavePicture,
    BrowsePicture,
    CancelSaving,
    DismissMessage,
    Quit,
    HomeView,
    TopView,
    FaceNorth,
    FlyToCentre,
    CopyCamera,
    ToggleOrthographic,
    ToggleWireframe,
    ToggleLevels,
    ToggleReport,
    ToggleStatistics,
    ToggleShortcuts,
};

enum class Role : std::uint8_t { Dem, Texture, ByContent };

struct OpenTypedPath {
    std::string text;
    Role role = Role::ByContent;
};

struct GoTo {
    std::size_t index; ///< Of a viewpoint.
};

struct Play {
    Motion motion; ///< Still to stop.
};

struct SavePicture {
    std::filesystem::path file;
    Quality quality;
};

/// What the panels ask the application for. They start no work themselves.
using Action = std::variant<Command, OpenTypedPath, GoTo, Play, SavePicture>;
using Actions = std::vector<Action>;

} // namespace relievo::ui
