#pragma once

#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace relievo {

enum class BandFile : std::uint8_t { Png, GeoTiff };

/// A file with one band of `place.size`, which `fill` gives a row at a time. Sample is
/// std::uint8_t or std::uint16_t. It returns the file's bytes, since not every driver would notice a full
/// disk.
template <class Sample>
[[nodiscard]] std::string encode_band(const std::function<void(int row, std::span<Sample>)>& fill,
                                      BandFile format, const Georeference& place, const Progress& progress);

} // namespace relievo
