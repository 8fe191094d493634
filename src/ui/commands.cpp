#include "ui/commands.hpp"

namespace relievo::ui {

bool available(Command command, const ViewModel& model) {
    if (model.saving) {
        // Quit, and the answers to its question.
        return command == Command::CancelSaving || command == Command::Quit ||
               command == Command::SaveScene || command == Command::Discard || command == Command::Browse;
    }
    const Terrain* settled = model.loading ? nullptr : model.terrain;
    const auto ready = [](const auto& result) { return result.value && !result.progress; };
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
        return model.can_undo;
    case Command::Redo:
        return model.can_redo;
    case Command::SwapFiles:
        return settled != nullptr && !settled->sources.dem.empty() && !settled->sources.texture.empty();
    case Command::RemoveTexture:
        return settled != nullptr && (settled->texture.pixels || !settled->sources.texture.empty());
    case Command::SaveProfile:
        return ready(model.results->profile);
    case Command::SaveViewshed:
        return ready(model.results->viewshed);
    case Command::SaveExport:
        return model.preview->error.empty();
    default:
        return model.terrain != nullptr;
    }
}

} // namespace relievo::ui
