#pragma once

#include "core/tasks/progress.hpp"
#include "platform/paths.hpp"

namespace relievo {

/// Every file on disk that opening `inputs` reads: themselves, what is in their folders, their archives and
/// sidecars, and the sources of VRTs at any depth. It opens their headers, and passes over any that it
/// cannot.
[[nodiscard]] Paths files_read_by(const Paths& inputs, const Progress& progress = {});

/// What to watch for changes to `inputs` besides themselves and their sidecars: their subfolders, and the
/// sources of VRTs. It opens nothing else.
[[nodiscard]] Paths companions_of(const Paths& inputs, const Progress& progress);

/// Throws if check_writable() does for an output, or if writing it would replace or remove a file that one of
/// `inputs` reads, by whatever name or link.
void check_outputs(const Paths& outputs, const Paths& inputs, const Progress& progress = {});

} // namespace relievo
