#pragma once

#include "layers/layer_stack.hpp"
#include "layers/texel_heights.hpp"

namespace relievo {

/// One layer's own colours, before its opacity and blend. `ground` is for the same texels. It may read a
/// file, and throw.
[[nodiscard]] Image layer_colours(const ResolvedLayer& layer, const TexelGrid& texels, TexelHeights& ground);

} // namespace relievo
