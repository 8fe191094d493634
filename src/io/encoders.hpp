#pragma once

#include "core/image.hpp"
#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace relievo {

enum class PictureFormat : std::uint8_t { Png, Jpeg, GeoTiff, Pdf };

/// By the extension, in any case.
[[nodiscard]] std::optional<PictureFormat> picture_format(const std::filesystem::path& file);

[[nodiscard]] std::string base64(std::string_view bytes);

/// A PNG or a GeoTIFF with one band of `place.size`, which `fill` gives a row at a time. Sample is
/// std::uint8_t or std::uint16_t. It returns the file's bytes, since not every driver would notice a full
/// disk.
template <class Sample>
[[nodiscard]] std::string encode_band(const std::function<void(int row, std::span<Sample>)>& fill,
                                      PictureFormat format, const Georeference& place,
                                      const Progress& progress);

} // namespace relievo
