#pragma once

#include "io/input_file.hpp"
#include "io/raster.hpp"

#include <gdal.h>

#include <bit>
#include <memory>

namespace relievo {

/// Samples in rows, with nothing between them.
struct RawLayout {
    SampleType type = SampleType::UInt16;
    std::endian order = std::endian::little;
    glm::ivec2 size{0};

    [[nodiscard]] int sample_bytes() const;
    /// Samples `first` onwards.
    void read(const InputFile& file, std::uint64_t first, std::span<float> samples) const;
};

/// How samples are stored, in more ways than a RawLayout knows.
struct StoredSample {
    GDALDataType type;
    std::endian order;
};

/// The one band of `header`, from the rows in the file `cells`.
[[nodiscard]] std::unique_ptr<Raster> open_rows(RasterHeader header, std::filesystem::path cells,
                                                StoredSample sample);

[[nodiscard]] bool told_to_read_raw(const DemImport& import);

[[nodiscard]] std::unique_ptr<Raster> open_raw(const InputFile& file, const DemImport& import);

/// An SRTM tile under a name that GDAL does not take, such as "N46W122 (1).hgt". Null for any other file.
[[nodiscard]] std::unique_ptr<Raster> open_renamed_srtm(const InputFile& file);

} // namespace relievo
