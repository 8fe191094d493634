#include "ui/commands.hpp"

namespace relievo::ui {

std::optional<Action> action_for(std::string_view shortcut) {
    if (shortcut.empty()) {
        return std::nullopt;
    }
    if (shortcut == "Home" || shortcut == "Ctrl+Y") {
        return shortcut == "Home" ? Command::HomeView : Command::Redo;
    }
    for (const Tool tool : all_tools()) {
        if (shortcut == info_of(tool).shortcut) {
            return ToggleTool{tool};
        }
    }
    const auto* info = std::ranges::find(kCommands, shortcut, &CommandInfo::shortcut);
    return info != kCommands.end() ? std::optional<Action>(info->command) : std::nullopt;
}

bool available(Command command, const ViewModel& model) {
    if (model.saving) {
        // Quit, and the answers to its question.
        return command == Command::CancelSaving || command == Command::Quit ||
               command == Command::StopAndQuit || command == Command::SaveScene ||
               command == Command::Discard || command == Command::DiscardAll || command == Command::Browse;
    }
    const Terrain* settled = model.loading ? nullptr : model.terrain;

    switch (command) {
    case Command::OpenDem:
    case Command::OpenTexture:
    case Command::OpenScene:
    case Command::OpenSample:
    case Command::TypePath:
    case Command::ToggleOffline:
    case Command::CancelLoading:
    case Command::DismissMessage:
    case Command::ToggleShortcuts:
    case Command::Quit:
        return true;
    case Command::Undo:
        return model.can_undo;
    case Command::Redo:
        return model.can_redo;
    case Command::SwapFiles:
        return settled != nullptr && !settled->input.files.empty() && !is_place(settled->input) &&
               !settled->images.empty() && settled->images.front().input.files != settled->input.files;
    case Command::RemoveTexture:
        return settled != nullptr && !settled->images.empty();
    default:
        return model.terrain != nullptr;
    }
}

} // namespace relievo::ui
