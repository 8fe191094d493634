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
    CommandInfo{Command::OpenLayer, "Add Layer…", ""},
    CommandInfo{Command::OpenOverlay, "Add Overlay…", ""},
    CommandInfo{Command::OpenOtherDem, "Compare with DEM…", ""},
    CommandInfo{Command::TypePath, "Open Path…", "Ctrl+L"},
    CommandInfo{Command::OpenPlace, "Open Place…", "Ctrl+F"},
    CommandInfo{Command::ToggleOffline, "Work Offline", ""},
    CommandInfo{Command::OpenSample, "Open Sample", "Ctrl+N"},
    CommandInfo{Command::ReloadAll, "Reload", "F5"},
    CommandInfo{Command::ClearCache, "Clear Disk Cache", ""},
    CommandInfo{Command::OpenScene, "Open Scene…", "Ctrl+Shift+O"},
    CommandInfo{Command::SaveScene, "Save Scene", "Ctrl+S"},
    CommandInfo{Command::SaveSceneAs, "Save Scene As…", "Ctrl+Shift+S"},
    CommandInfo{Command::Undo, "Undo", "Ctrl+Z"},
    CommandInfo{Command::Redo, "Redo", "Ctrl+Shift+Z"},
    CommandInfo{Command::SwapFiles, "Swap DEM and Texture", ""},
    CommandInfo{Command::RemoveTexture, "Remove Texture", ""},
    CommandInfo{Command::SavePicture, "Save Picture…", "Ctrl+P"},

    CommandInfo{Command::SaveVideo, "Save Video…", ""},
    CommandInfo{Command::Quit, "Quit", "Ctrl+Q"},

    CommandInfo{Command::RemovePoint, "Remove Point", "Delete"},
    CommandInfo{Command::HomeView, "Home View", "H"},
    CommandInfo{Command::TopView, "Top View", "T"},
    CommandInfo{Command::FaceNorth, "Face North", "N"},
    CommandInfo{Command::FlyToCentre, "Fly to Centre", "C"},
    CommandInfo{Command::ToggleWalking, "Stand Here", "F"},
    CommandInfo{Command::CopyCamera, "Copy View as a Flag", ""},
    CommandInfo{Command::ToggleOrthographic, "Orthographic", "O"},
    CommandInfo{Command::ToggleWireframe, "Wireframe", "G"},
    CommandInfo{Command::ToggleLevels, "Levels of Detail", "L"},
    CommandInfo{Command::ToggleLayers, "Layers", "F7"},
    CommandInfo{Command::ToggleReport, "Import Report", "I"},
    CommandInfo{Command::ToggleStatistics, "Statistics", "F3"},
    CommandInfo{Command::ToggleLegend, "Legend", "K"},
    CommandInfo{Command::TogglePanels, "Hide Panels", "F9"},
    CommandInfo{Command::OpenMenus, "Menus", "F10"},
    CommandInfo{Command::ToggleFullScreen, "Full Screen", "F11"},
    CommandInfo{Command::ToggleShortcuts, "Shortcuts", "F1"},
};

/// What a key does, among the commands and the tools.
[[nodiscard]] std::optional<Action> action_for(std::string_view shortcut);

/// For the keys as for the menus and buttons.
[[nodiscard]] bool available(Command command, const ViewModel& model);

} // namespace relievo::ui
