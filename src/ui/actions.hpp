#pragma once

#include "analysis/profile.hpp"
#include "analysis/viewshed.hpp"
#include "export/exporter.hpp"
#include "scene/scene.hpp"
#include "terrain/dem.hpp"
#include "terrain/overlay.hpp"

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
    Discard, ///< Unsaved work, and go on.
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

enum class FileRole : std::uint8_t { Dem, Texture, Overlay, Scene, ByContent };

struct Open {
    Paths files;
    FileRole role = FileRole::ByContent;
};

/// Where a scene's missing file is now.
struct Relocate {
    std::filesystem::path file; ///< Empty to do without it.
};

struct GoTo {
    std::size_t index; ///< Of a viewpoint.
};

struct Play {
    Motion motion; ///< Still to stop.
};

enum class Document : std::uint8_t { Picture, Profile, Viewshed, Export, Scene };

struct Save {
    Document document;
    std::filesystem::path file;
    Quality quality = Quality::Normal; ///< Of a picture.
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
using Action = std::variant<Command, Open, Relocate, GoTo, Play, Save, FlyTo, Copy>;
using Actions = std::vector<Action>;

} // namespace relievo::ui
