#include "io/writers/band_encoder.hpp"

#include "core/error.hpp"
#include "geo/gdal_setup.hpp"
#include "io/memory_file.hpp"
#include "io/writers/gdal_output.hpp"

#include <gdal_priv.h>

#include <array>

namespace relievo {
namespace {

struct Encoder {
    const char* driver;
    std::array<const char*, 5> options;
};

constexpr Encoder kPngEncoder{"PNG", {"ZLEVEL=1"}};
constexpr Encoder kMaskEncoder{"GTiff", {"COMPRESS=PACKBITS", "BLOCKYSIZE=64"}};

/// A dataset of one band whose rows are made as they are asked for.
template <class Sample>
class RowSource final : public GDALDataset {
public:
    using MakeRow = std::function<void(int, std::span<Sample>)>;

    RowSource(glm::ivec2 size, const MakeRow& fill) {
        nRasterXSize = size.x;
        nRasterYSize = size.y;
        SetBand(1, new RowBand(size.x, fill)); // Which takes it over.
    }

private:
    class RowBand final : public GDALRasterBand {
    public:
        RowBand(int columns, const MakeRow& fill) : fill_(&fill) {
            eDataType = GDALFindDataType(8 * sizeof(Sample), std::is_signed_v<Sample>,
                                         std::is_floating_point_v<Sample>, FALSE);
            nBlockXSize = columns;
            nBlockYSize = 1;
        }

    protected:
        CPLErr IReadBlock(int /*column*/, int row, void* samples) override {
            (*fill_)(row, {static_cast<Sample*>(samples), static_cast<std::size_t>(nBlockXSize)});
            return CE_None;
        }

    private:
        const MakeRow* fill_;
    };
};

std::string encode(GDALDataset& source, BandFile format, const Georeference& place, Progress progress) {
    const Encoder& encoder = format == BandFile::GeoTiff ? kMaskEncoder : kPngEncoder;
    const MemoryFile file;
    const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
    CPLStringList options(CSLDuplicate(encoder.options.data()));
    if (format != BandFile::GeoTiff && !place.credit.empty()) {
        options.SetNameValue("COPYRIGHT", place.credit.c_str());
    }
    CPLErrorReset();
    GDALDatasetUniquePtr copy(
        GetGDALDriverManager()
            ->GetDriverByName(encoder.driver)
            ->CreateCopy(file.name().c_str(), &source, FALSE, options.List(), report_progress, &progress));
    const bool created = copy != nullptr;
    if (created && format == BandFile::GeoTiff && place.located) {
        set_place(*copy, place);
    }
    copy.reset(); // A TIFF is written to as it closes.
    const bool written = created && CPLGetLastErrorType() < CE_Failure;
    progress.throw_if_cancelled();
    if (!written) {
        throw Error(tr("Cannot encode the picture: {}.", CPLGetLastErrorMsg()));
    }
    return file.bytes();
}

} // namespace

template <class Sample>
std::string encode_band(const std::function<void(int, std::span<Sample>)>& fill, BandFile format,
                        const Georeference& place, const Progress& progress) {
    start_gdal();
    RowSource<Sample> source(place.size, fill);
    return encode(source, format, place, progress);
}

template std::string encode_band(const RowSource<std::uint8_t>::MakeRow&, BandFile, const Georeference&,
                                 const Progress&);
template std::string encode_band(const RowSource<std::uint16_t>::MakeRow&, BandFile, const Georeference&,
                                 const Progress&);

} // namespace relievo
