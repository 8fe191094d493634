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
    OpenOverlay,
    OpenScene,
    SaveScene,
    SaveSceneAs,
    SaveAndGoOn, ///< Two answers to the question about unsaved work.
    Discard,
    Undo,
    Redo,
    TypePath,
    OpenSample,
    SwapFiles,
    RemoveTexture,
    Reread, ///< With the scene's overrides.
    CancelLoading,
    SavePicture,
    SaveProfile,
    SaveViewshed,
    SaveExport,
    Browse, ///< For the file of the sheet that is open.
    CancelSaving,
    DismissMessage,
    Quit,
    ProbeTool, ///< The five in the order of Tool.
    MeasureTool,
    ViewshedTool,
    FloodTool,
    ExportTool,
    RemovePoint,
    CancelTools,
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

enum class Role : std::uint8_t { Dem, Texture, Overlay, Scene, ByContent };

struct OpenTypedPath {
    std::string text;
    Role role = Role::ByContent;
};

struct OpenRecent {
    std::size_t index;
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

/// What a sheet saves, or asks the way to.
enum class Document : std::uint8_t { Picture, Profile, Viewshed, Export, Scene, Missing };

struct Save {
    Document document;
    std::filesystem::path file;
};

struct FlyTo {
    glm::dvec2 map;
    bool stand = false; ///< At the observer's height, instead of looking on.
};

struct Copy {
    std::string text;
    std::string description;
};

/// What the panels ask the application for. They start no work themselves.
using Action = std::variant<Command, OpenTypedPath, OpenRecent, GoTo, Play, SavePicture, Save, FlyTo, Copy>;
using Actions = std::vector<Action>;

} // namespace relievo::ui
