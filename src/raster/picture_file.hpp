#pragma once

#include "core/image.hpp"
#include "core/progress.hpp"
#include "raster/georeference.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace relievo {

enum class PictureFormat : std::uint8_t { Png, Jpeg, GeoTiff };

/// By the extension, in any case.
[[nodiscard]] std::optional<PictureFormat> picture_format(const std::filesystem::path& file);

/// Writes the file whole or not at all, in the format that its name has. A JPEG has no alpha. `place` is that
/// of the pixels, for a GeoTIFF.
void write_picture(const Image& image, const std::filesystem::path& file, bool alpha,
                   const std::optional<Georeference>& place = {}, const Progress& progress = {});

} // namespace relievo
