#pragma once

#include "io/read_failure.hpp"
#include "layers/layer_stack.hpp"

namespace relievo {

struct Composite {
    Image colours;         ///< Opaque.
    ReadFailures failures; ///< The images that could not be read there, and are left out.
};

/// The ground's colour before any light. The screen, pictures and baked textures all get theirs here.
///
/// Blend modes work on sRGB values, as in other programs, and opacity then mixes in linear light. A layer
/// that others hide at all of the texels is not read. Throws if the DEM cannot be.
[[nodiscard]] Composite composite(const LayerStack& stack, const TexelGrid& texels,
                                  const std::stop_token& stop = {});

} // namespace relievo
