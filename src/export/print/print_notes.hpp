#pragma once

#include "core/clipping.hpp"

#include <string>

namespace relievo {

/// A note if some of these outlines have a stretch that is narrower than the nozzle, or else nothing. `unit`
/// is in millimetres.
[[nodiscard]] std::string thin_wall_note(const std::vector<Rings>& outlines, double unit, double nozzle_mm);

/// A note if that outline has several parts, or else nothing.
[[nodiscard]] std::string loose_parts_note(const Rings& outline, double unit);

} // namespace relievo
