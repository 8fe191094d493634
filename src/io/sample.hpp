#pragma once

#include "core/translation.hpp"
#include "io/formats/picture.hpp"

namespace relievo {

std::string_view sample_file(std::string_view name); // Defined by relievo_embed.

/// The "height" or the "texture" of the terrain that is compiled in, loaded.
[[nodiscard]] inline std::unique_ptr<Raster> open_sample(std::string_view name) {
    std::unique_ptr<Raster> raster = open_embedded_picture(sample_file(name), tr("the sample"));
    raster->load({});
    return raster;
}

} // namespace relievo
