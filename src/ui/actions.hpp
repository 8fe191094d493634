#pragma once

#include "analysis/profile.hpp"
#include "analysis/viewshed.hpp"
#include "core/languages.hpp"
#include "export/exporter.hpp"
#include "scene/scene.hpp"
#include "terrain/dem.hpp"
#include "terrain/overlay.hpp"
#include "workspace/file_sorter.hpp"
#include "workspace/places/place_choice.hpp"
#include "workspace/tools/tool_task.hpp"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace relievo::ui {

enum class Command : std::uint8_t {
    OpenDem,
    OpenTexture,
    OpenFolder,
    OpenLayer,
    OpenOverlay,
    OpenOtherDem,
    OpenOutline, ///< To compare within.
    OpenCut,
    OpenScene,
    SaveScene,
    SaveSceneAs,
    Discard, ///< Unsaved work, and go on.
    DiscardAll,
    Undo,
    Redo,
    TypePath,
    OpenPlace,
    ToggleOffline,
    OpenSample,
    SwapFiles,
    RemoveTexture,
    ReloadAll,
    ClearCache,

    CancelLoading,
    SavePicture,
    SaveVideo,
    SaveToolOutput,
    Browse, ///< For the file of the sheet that is open.
    CancelSaving,
    DismissMessage,
    Quit,
    StopAndQuit, ///< Gives up what is being saved.

    RemovePoint,
    CancelTools,
    HomeView,
    TopView,
    FaceNorth,
    FlyToCentre,
    ToggleWalking,
    CopyCamera,
    ToggleOrthographic,
    ToggleWireframe,
    ToggleLevels,
    ToggleLayers,
    ToggleReport,
    ToggleStatistics,
    ToggleLegend,
    TogglePanels,
    ToggleFullScreen,
    OpenMenus,
    ToggleShortcuts,
};

/// The scene as the panels would have it.
struct EditScene {
    Scene scene;
};

/// Takes a tool up, or puts it down if it is in use.
struct ToggleTool {
    Tool tool;
};

/// Reads an image that failed again.
struct Reload {
    Paths files;
};

struct Open {
    Paths files;
    FileRole role = FileRole::ByContent;
    DemImport import;
};

/// The answer to whether a scene may fetch what it names.
struct Consent {
    bool online; ///< Or else it opens from the disk cache.
};

/// Where a scene's missing file is now.
struct Relocate {
    std::filesystem::path file; ///< Empty to do without it.
};

/// Takes two DEMs that were opened as one apart, as the before and the after.
struct CompareVersions {
    Paths files;
};

struct GoTo {
    std::size_t index; ///< Of a viewpoint.
};

struct Play {
    Motion motion; ///< Still to stop.
};

/// Moves the camera to a moment of the flight through the viewpoints.
struct Seek {
    double fraction;
};

enum class Document : std::uint8_t { Picture, Video, ToolOutput, Scene };

struct Save {
    Document document;
    std::filesystem::path file;
    Quality quality = Quality::Normal; ///< Of a picture.
};

struct SetCamera {
    Camera camera;
};

struct FlyTo {
    MapPoint map;
};

/// Starts a walk. See CameraController::stand_at().
struct StandAt {
    MapPoint map;
    std::optional<double> height;
    std::optional<double> heading;
};

struct Copy {
    std::string text;
    std::string description;
};

struct ChooseLanguage {
    const Language* language; ///< Null for the system's.
};

/// What the panels ask the application for. They change nothing and start no work themselves.
using Action =
    std::variant<Command, EditScene, ToggleTool, Reload, StandAt, Open, Relocate, GoTo, Play, Seek, Save,
                 SetCamera, FlyTo, Copy, CompareVersions, PlaceChoice, Consent, ChooseLanguage>;
using Actions = std::vector<Action>;

} // namespace relievo::ui
