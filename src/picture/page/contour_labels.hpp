#pragma once

#include "navigation/terrain_collider.hpp"
#include "picture/page/place_labels.hpp"
#include "scene/view_state.hpp"
#include "terrain/unit_formatter.hpp"

namespace relievo {

/// Places on the contours at multiples of `interval` where these are straight, clear of each other and in
/// sight. They are found by casting rays, so they suit any view. `view` is of the map, in page units. Ground
/// under `water` has none.
[[nodiscard]] std::vector<ContourLabel> find_contour_labels(const TerrainCollider& collider,
                                                            const ViewState& view, double interval, Unit unit,
                                                            std::optional<double> water);

} // namespace relievo
