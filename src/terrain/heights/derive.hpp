#pragma once

#include "raster/source.hpp"
#include "terrain/heights/samples.hpp"

#include <functional>

namespace relievo {

/// Sees every strip that is read from a source, once, with its place in the level that it was read from.
using StripObserver = std::function<void(const Window&, const Grid<float>&)>;

/// Computes `window` of `level` by halving level `base` of the source, a band of rows at a time, so that
/// memory does not grow with the height of the window. Slack is a true bound if `base` is 0, and otherwise an
/// estimate.
[[nodiscard]] Samples derive(const HeightSource& source, int base, int level, const Window& window,
                             const StripObserver& observe = {});

} // namespace relievo
