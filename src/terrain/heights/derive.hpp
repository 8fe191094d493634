#pragma once

#include "io/source.hpp"
#include "terrain/heights/samples.hpp"

#include <functional>

namespace relievo {

/// Sees every strip that is read from a source, once, with its place in the level that it was read from.
using StripObserver = std::function<void(const CellRect&, const Grid<float>&)>;

/// Computes `rect` of `level` by halving level `base` of the source, a band of rows at a time, so that
/// memory does not grow with the height of the rect. The residual error is a true bound if `base` is 0, and
/// otherwise an estimate.
[[nodiscard]] Samples derive(const HeightSource& source, int base, int level, const CellRect& rect,
                             const StripObserver& observe = {});

/// A level straight from its overview. Its residual_error is taken as half that of the next.
[[nodiscard]] Samples from_overview(const HeightSource& source, int level, const CellRect& rect);

} // namespace relievo
