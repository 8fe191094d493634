#include "ui/commands.hpp"

namespace relievo::ui {

bool available(Command command, const Status& status) {
    if (status.saving) {
        // Quit, and the answers to its question.
        return command == Command::CancelSaving || command == Command::Quit ||
               command == Command::SaveScene || command == Command::Discard || command == Command::Browse;
    }
    const Terrain* settled = status.loading ? nullptr : status.terrain;
    const auto ready = [](const auto& finding) { return finding.value && !finding.progress; };
    switch (command) {
    case Command::OpenDem:
    case Command::OpenTexture:
    case Command::OpenScene:
    case Command::OpenSample:
    case Command::TypePath:
    case Command::CancelLoading:
    case Command::DismissMessage:
    case Command::ToggleShortcuts:
    case Command::Quit:
        return true;
    case Command::Undo:
        return status.can_undo;
    case Command::Redo:
        return status.can_redo;
    case Command::SwapFiles:
        return settled != nullptr && !settled->sources.dem.empty() && !settled->sources.texture.empty();
    case Command::RemoveTexture:
        return settled != nullptr && (settled->texture.pixels || !settled->sources.texture.empty());
    case Command::SaveProfile:
        return ready(status.findings->profile);
    case Command::SaveViewshed:
        return ready(status.findings->viewshed);
    case Command::SaveExport:
        return status.preview->error.empty();
    default:
        return status.terrain != nullptr;
    }
}

} // namespace relievo::ui
