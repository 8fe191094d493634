#pragma once

#include "core/progress.hpp"
#include "ui/actions.hpp"

#include <filesystem>
#include <vector>

namespace relievo {

struct DialogResult {
    ui::Role role = ui::Role::Dem;
    bool shown = false;                       ///< False if neither zenity nor kdialog is installed.
    std::vector<std::filesystem::path> files; ///< Empty if the user cancelled.
};

/// Runs the desktop's file dialog in `folder` and waits for it, so call it from a Job. Cancelling closes it.
/// With no role, it asks for a folder.
[[nodiscard]] DialogResult choose_files(ui::Role role, const std::filesystem::path& folder,
                                        const Progress& progress);

} // namespace relievo
