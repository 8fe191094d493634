#pragma once

#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"
#include "io/formats/tables/gridding.hpp"
#include "scene/tools/tool_inputs.hpp"

#include <string>
#include <vector>

namespace relievo {

struct Feature {
    enum class Kind : std::uint8_t { Point, Line, Outline };

    Kind kind = Kind::Point;
    std::string name;
    std::vector<CellPoints> parts; ///< A ring ends on its first point.
};

inline constexpr std::size_t kMaxOverlayPoints = 2'000'000;

/// Takes the vector files out of `files`, with their sidecars.
[[nodiscard]] Paths take_overlays(Paths& files);

/// The features that touch the grid. Throws if there are none, or too many.
[[nodiscard]] std::vector<Feature> read_features(const std::filesystem::path& file, const Georeference& grid,
                                                 const Progress& progress = {});

} // namespace relievo
