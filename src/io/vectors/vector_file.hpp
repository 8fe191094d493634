#pragma once

#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"
#include "io/vectors/features.hpp"
#include "platform/paths.hpp"

namespace relievo {

inline constexpr std::size_t kMaxOverlayPoints = 2'000'000;

/// Takes the vector files out of `files`, with their sidecars. An address goes by its name, unless they have
/// been `fetched`.
[[nodiscard]] Paths take_overlays(Paths& files, bool fetched = false);

/// The features that touch the grid. Throws if there are none, or too many.
[[nodiscard]] Features read_features(const std::filesystem::path& file, const Georeference& grid,
                                     const Progress& progress = {});

} // namespace relievo
