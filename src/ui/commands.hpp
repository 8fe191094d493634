#pragma once

#include "core/translation.hpp"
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
    CommandInfo{Command::OpenDem, N_("Open DEM…"), "Ctrl+O"},
    CommandInfo{Command::OpenTexture, N_("Open Texture…"), "Ctrl+T"},
    CommandInfo{Command::OpenFolder, N_("Open Folder of Tiles…"), ""},
    CommandInfo{Command::OpenLayer, N_("Add Layer…"), ""},
    CommandInfo{Command::OpenOverlay, N_("Add Overlay…"), ""},
    CommandInfo{Command::OpenOtherDem, N_("Compare with DEM…"), ""},
    CommandInfo{Command::TypePath, N_("Open Path…"), "Ctrl+L"},
    CommandInfo{Command::OpenPlace, N_("Open Place…"), "Ctrl+F"},
    CommandInfo{Command::ToggleOffline, N_("Work Offline"), ""},
    CommandInfo{Command::OpenSample, N_("Open Sample"), "Ctrl+N"},
    CommandInfo{Command::ReloadAll, N_("Reload"), "F5"},
    CommandInfo{Command::ClearCache, N_("Clear Disk Cache"), ""},
    CommandInfo{Command::OpenScene, N_("Open Scene…"), "Ctrl+Shift+O"},
    CommandInfo{Command::SaveScene, N_("Save Scene"), "Ctrl+S"},
    CommandInfo{Command::SaveSceneAs, N_("Save Scene As…"), "Ctrl+Shift+S"},
    CommandInfo{Command::Undo, N_("Undo"), "Ctrl+Z"},
    CommandInfo{Command::Redo, N_("Redo"), "Ctrl+Shift+Z"},
    CommandInfo{Command::SwapFiles, N_("Swap DEM and Texture"), ""},
    CommandInfo{Command::RemoveTexture, N_("Remove Texture"), ""},
    CommandInfo{Command::SavePicture, N_("Save Picture…"), "Ctrl+P"},

    CommandInfo{Command::SaveVideo, N_("Save Video…"), ""},
    CommandInfo{Command::Quit, N_("Quit"), "Ctrl+Q"},

    CommandInfo{Command::RemovePoint, N_("Remove Point"), "Delete"},
    CommandInfo{Command::HomeView, N_("Home View"), "H"},
    CommandInfo{Command::TopView, N_("Top View"), "T"},
    CommandInfo{Command::FaceNorth, N_("Face North"), "N"},
    CommandInfo{Command::FlyToCentre, N_("Fly to Centre"), "C"},
    CommandInfo{Command::ToggleWalking, N_("Stand Here"), "F"},
    CommandInfo{Command::CopyCamera, N_("Copy View as a Flag"), ""},
    CommandInfo{Command::ToggleOrthographic, N_("Orthographic"), "O"},
    CommandInfo{Command::ToggleWireframe, N_("Wireframe"), "G"},
    CommandInfo{Command::ToggleLevels, N_("Levels of Detail"), "L"},
    CommandInfo{Command::ToggleLayers, N_("Layers"), "F7"},
    CommandInfo{Command::ToggleReport, N_("Import Report"), "I"},
    CommandInfo{Command::ToggleStatistics, N_("Statistics"), "F3"},
    CommandInfo{Command::ToggleLegend, N_("Legend"), "K"},
    CommandInfo{Command::TogglePanels, N_("Hide Panels"), "F9"},
    CommandInfo{Command::OpenMenus, N_("Menus"), "F10"},
    CommandInfo{Command::ToggleFullScreen, N_("Full Screen"), "F11"},
    CommandInfo{Command::ToggleShortcuts, N_("Shortcuts"), "F1"},
};

/// What a key does, among the commands and the tools.
[[nodiscard]] std::optional<Action> action_for(std::string_view shortcut);

/// For the keys as for the menus and buttons.
[[nodiscard]] bool available(Command command, const ViewModel& model);

} // namespace relievo::ui
