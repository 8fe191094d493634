// The points by which a crop or a cut is dragged.
#pragma once

#include "terrain/cut.hpp"

namespace relievo {

/// The crop, or else the box of a circle or a hexagon, as two corners. Empty if there is neither. `cut` may
/// be null.
[[nodiscard]] MapPoints frame_of(const ExportTool& tool, const Georeference& place, const Cut* cut);

/// The first of them that is a corner of a drawn cut. Those before it are the frame's corners and the middles
/// of its sides.
inline constexpr std::size_t kFirstCornerHandle = 8;

/// With a kPathBreak for each that is not there. Handle 1 is the frame's second corner.
[[nodiscard]] MapPoints cut_handles(const ExportTool& tool, const Georeference& place, const Cut* cut);

/// A handle of the frame needs a crop.
void drag_cut_handle(ExportTool& tool, std::size_t handle, MapPoint to);

/// What Delete does. It removes the drawn corner that is selected, or the last while `drawing`. Otherwise it
/// clears the crop, or else the cut.
void remove_cut_handle(ExportTool& tool, std::optional<std::size_t> selected, bool drawing);

/// Moves the crop and any drawn corners together, as far as they stay on the DEM.
void move_cut(ExportTool& tool, glm::dvec2 by, const Georeference& place);

} // namespace relievo
