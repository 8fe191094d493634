#pragma once

#include "ui/actions.hpp"
#include "ui/view_model.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace relievo::ui {

/// A command's name and key, for the menus, the shortcut sheet and the keyboard alike.
struct CommandInfo {
    Command command;
    const char* label;
    const char* shortcut; ///< Letters are those printed on the keys, whatever the layout. Empty for none.
};

inline constexpr std::array kCommands{
    CommandInfo{Command::OpenDem, "Open DEM…", "Ctrl+O"},
    CommandInfo{Command::OpenTexture, "Open Texture…", "Ctrl+T"},
    CommandInfo{Command::OpenFolder, "Open Folder of Tiles…", ""},
    CommandInfo{Command::OpenOverlay, "Add Overlay…", ""},
    CommandInfo{Command::TypePath, "Open Path…", "Ctrl+L"},
    CommandInfo{Command::OpenSample, "Open Sample", "Ctrl+N"},
    CommandInfo{Command::OpenScene, "Open Scene…", "Ctrl+Shift+O"},
    CommandInfo{Command::SaveScene, "Save Scene", "Ctrl+S"},
    CommandInfo{Command::SaveSceneAs, "Save Scene As…", "Ctrl+Shift+S"},
    CommandInfo{Command::Undo, "Undo", "Ctrl+Z"},
    CommandInfo{Command::Redo, "Redo", "Ctrl+Shift+Z"},
    CommandInfo{Command::SwapFiles, "Swap DEM and Texture", ""},
    CommandInfo{Command::RemoveTexture, "Remove Texture", ""},
    CommandInfo{Command::SavePicture, "Save Picture…", "Ctrl+P"},
    CommandInfo{Command::ExportTool, "Export…", "Ctrl+E"},
    CommandInfo{Command::Quit, "Quit", "Ctrl+Q"},
    CommandInfo{Command::ProbeTool, "Probe", "1"},
    CommandInfo{Command::MeasureTool, "Measure", "2"},
    CommandInfo{Command::ViewshedTool, "Viewshed", "3"},
    CommandInfo{Command::FloodTool, "Flood", "4"},
    CommandInfo{Command::RemovePoint, "Remove Point", "Delete"},
    CommandInfo{Command::HomeView, "Home View", "H"},
    CommandInfo{Command::TopView, "Top View", "T"},
    CommandInfo{Command::FaceNorth, "Face North", "N"},
    CommandInfo{Command::FlyToCentre, "Fly to Centre", "C"},
    CommandInfo{Command::CopyCamera, "Copy View as a Flag", ""},
    CommandInfo{Command::ToggleOrthographic, "Orthographic", "O"},
    CommandInfo{Command::ToggleWireframe, "Wireframe", "G"},
    CommandInfo{Command::ToggleLevels, "Colour Levels of Detail", "L"},
    CommandInfo{Command::ToggleReport, "Import Report", "I"},
    CommandInfo{Command::ToggleStatistics, "Statistics", "F3"},
    CommandInfo{Command::ToggleShortcuts, "Shortcuts", "F1"},
};

struct ToolInfo {
    const char* name;
    std::string_view purpose;
    std::string_view hint; ///< For the status bar.
};

/// In the order of Tool.
inline constexpr auto kTools = std::to_array<ToolInfo>({
    {"Probe", "Read position, elevation, slope and aspect (1).", "Click to pin a point"},
    {"Measure", "Distances and a profile along a path (2).", "Click to add a point, or drag one"},
    {"Viewshed", "What can be seen from a point (3).", "Click to place the observer, or drag it"},
    {"Flood", "The area and volume under water (4).", "Click to flood from a point"},
    {"Export", "A mesh, a 3D print or a heightmap (Ctrl+E).", "Drag to crop"},
});

struct ExportTarget {
    const char* name;
    const char* extension;
    ExportFormat format;
    Engine engine = Engine::None;
};

inline constexpr auto kExportTargets = std::to_array<ExportTarget>({
    {"Mesh: GLB", ".glb", ExportFormat::Glb},
    {"Mesh: OBJ", ".obj", ExportFormat::Obj},
    {"3D print: STL", ".stl", ExportFormat::Stl},
    {"Unity terrain", ".raw", ExportFormat::Raw, Engine::Unity},
    {"Unreal landscape", ".r16", ExportFormat::Raw, Engine::Unreal},
    {"Godot terrain", ".r16", ExportFormat::Raw, Engine::Godot},
    {"Heightmap: 16-bit PNG", ".png", ExportFormat::Png},
    {"Heightmap: R16", ".r16", ExportFormat::Raw},
    {"Heightmap: float GeoTIFF", ".tif", ExportFormat::GeoTiff},
});

[[nodiscard]] constexpr std::optional<Command> command_for(std::string_view shortcut) {
    if (shortcut == "Home" || shortcut == "Ctrl+Y") {
        return shortcut == "Home" ? Command::HomeView : Command::Redo;
    }
    for (const CommandInfo& info : kCommands) {
        if (!shortcut.empty() && shortcut == info.shortcut) {
            return info.command;
        }
    }
    return std::nullopt;
}

/// For the keys as for the menus and buttons.
[[nodiscard]] bool available(Command command, const ViewModel& model);

} // namespace relievo::ui
