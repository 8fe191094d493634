#pragma once

#include "core/tasks/progress.hpp"
#include "platform/paths.hpp"

namespace relievo {

/// The files that `paths` stand for, with addresses fetched, folders and archives listed, and sidecars left
/// out. An archive among them that cannot be listed stands for itself, so that opening it says why.
[[nodiscard]] Paths list_files(const Paths& paths, const Progress& progress = {});

/// The same for one folder or zip archive, but unpacking nothing, and keeping what may be vector files.
[[nodiscard]] Paths list_contents(const std::filesystem::path& path);

} // namespace relievo
