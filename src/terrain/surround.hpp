#pragma once

#include "io/images/sample_image.hpp"

#include <memory>

namespace relievo {

/// For an image that covers all of the terrain but for strips at its edges: a blur of it whose colours carry
/// on over those strips. Null for any other image.
[[nodiscard]] std::shared_ptr<const ImageSource> surround_of(const ImageSource& image);

} // namespace relievo
