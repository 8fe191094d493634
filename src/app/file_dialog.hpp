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

/// The same for one file, to open or else to write. `suggestion` again if none is chosen.
[[nodiscard]] std::filesystem::path choose_file(const std::filesystem::path& suggestion, bool to_open,
                                                const Progress& progress);

} // namespace relievo
