#pragma once

#include "terrain/heights/pyramid.hpp"

#include <memory>

namespace relievo {

/// The heights of `pyramid` with every void filled, computed when they are read. The ground is stretched over
/// each void like a membrane, so it has no peak or pit of its own, and valid cells do not change.
[[nodiscard]] std::shared_ptr<const HeightSource>
with_every_void_filled(std::shared_ptr<const Pyramid> pyramid);

} // namespace relievo
