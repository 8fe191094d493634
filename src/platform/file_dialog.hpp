// The desktop's file dialog, which on Linux is zenity's or kdialog's. Each function waits for the user, so
// call it from a Job. Cancelling the job closes the dialog. A dialog that is installed but fails is an Error.
#pragma once

#include "core/tasks/progress.hpp"
#include "platform/paths.hpp"

#include <optional>

namespace relievo {

struct FileFilter {
    std::string name;
    std::string extensions; ///< In lower case, with no dots, and separated by spaces.
};

/// The chosen files, which are none if the user cancels. With no filter, it asks for a folder. Returns
/// nothing if no dialog is installed.
[[nodiscard]] std::optional<Paths> choose_files(const std::string& title,
                                                const std::optional<FileFilter>& filter,
                                                const std::filesystem::path& folder,
                                                const Progress& progress);

/// One file, to open or else to write. Returns `suggestion` if none is chosen.
[[nodiscard]] std::filesystem::path choose_file(const std::filesystem::path& suggestion, bool to_open,
                                                const Progress& progress);

} // namespace relievo
