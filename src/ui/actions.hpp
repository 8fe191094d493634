#pragma once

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
    DismissMessage,
    Quit,
    HomeView,
    TopView,
    FaceNorth,
    FlyToCentre,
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

/// What the panels ask the application for. They start no work themselves.
using Action = std::variant<Command, OpenTypedPath>;
using Actions = std::vector<Action>;

} // namespace relievo::ui
