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

enum class PictureFormat : std::uint8_t { Png, Jpeg, GeoTiff };

/// By the extension, in any case.
[[nodiscard]] std::optional<PictureFormat> picture_format(const std::filesystem::path& file);

// These return a file's bytes: not every driver would notice a full disk. A GeoTIFF lies at `place`, if that
// is located, and each format has a field for its credit.

/// A JPEG has no alpha.
[[nodiscard]] std::string encode_picture(const Image& image, PictureFormat format, bool alpha,
                                         const Georeference& place = {}, const Progress& progress = {});

/// One band of `place.size`, which `fill` gives a row at a time. Sample is std::uint8_t or std::uint16_t.
template <class Sample>
[[nodiscard]] std::string encode_band(const std::function<void(int row, std::span<Sample>)>& fill,
                                      PictureFormat format, const Georeference& place,
                                      const Progress& progress);

} // namespace relievo
