#pragma once

#include "core/texel_grid.hpp"
#include "io/source.hpp"

namespace relievo {

/// An image's colours at some texels, from the level whose pixels are nearest to them in size. It may read
/// the file, and throw.
[[nodiscard]] Image resample_image(const ImageSource& image, const TexelGrid& texels);

/// Of an image's samples over the whole terrain. The alpha says how much of the ground it hides.
[[nodiscard]] Rgba mean_colour(Image pixels);

} // namespace relievo
