#include "io/writers/geotiff.hpp"

#include "core/heights.hpp"
#include "core/tasks/parallel.hpp"
#include "geo/gdal_setup.hpp"
#include "io/sets/sidecars.hpp"
#include "io/writers/gdal_output.hpp"
#include "platform/output_file.hpp"

#include <gdal_priv.h>

#include <mutex>

namespace relievo {
namespace {

constexpr int kTileSide = 512;

/// A whole tile of the file, from the `values` in its corner.
template <class Sample>
Grid<Sample> tile_of(const Grid<float>& values, Sample nodata) {
    Grid<Sample> tile(glm::ivec2(kTileSide), nodata);
    for (int y = 0; y < values.rows(); ++y) {
        std::ranges::transform(values.row(y), tile.row(y).begin(), [=](float value) {
            return is_void(value) ? nodata : static_cast<Sample>(value);
        });
    }
    return tile;
}

/// False if a write has failed.
bool write_tiles(GDALRasterBand& band, const BandFormat& format, const BlockSource& values_of,
                 const Progress& progress) {
    const std::vector<CellRect> blocks =
        blocks_of(full_rect({band.GetXSize(), band.GetYSize()}), glm::ivec2(kTileSide));
    std::mutex mutex;
    std::atomic<bool> sound = true;
    double done = 0;
    const auto write = [&](const CellRect& block, auto tile) {
        const std::scoped_lock lock(mutex);
        sound = sound && band.WriteBlock(block.begin.x / kTileSide, block.begin.y / kTileSide,
                                         tile.cells().data()) == CE_None;
        progress.report(++done / static_cast<double>(blocks.size()));
    };
    parallel_for(static_cast<int>(blocks.size()), [&](int i) {
        if (sound && format.bytes) {
            write(blocks[i], tile_of<std::uint8_t>(values_of(blocks[i]), 0));
        } else if (sound) {
            write(blocks[i], tile_of<float>(values_of(blocks[i]), format.nodata));
        }
    });
    return sound;
}

} // namespace

void write_geotiff(const std::filesystem::path& file, const Georeference& place, const BandFormat& format,
                   const BlockSource& values_of, const Progress& progress) {
    std::list<OutputFile> outputs;
    add_geotiff(outputs, file, place, format, values_of, progress);
    commit_all(outputs, progress);
}

void add_geotiff(std::list<OutputFile>& outputs, const std::filesystem::path& file, const Georeference& place,
                 const BandFormat& format, const BlockSource& values_of, const Progress& progress) {
    start_gdal();
    const OutputFile& output = outputs.emplace_back(file, stale_sidecars(file));
    const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
    const std::array<const char*, 8> options{"TILED=YES",
                                             "BLOCKXSIZE=512",
                                             "BLOCKYSIZE=512",
                                             "COMPRESS=DEFLATE",
                                             "ZLEVEL=1",
                                             "BIGTIFF=IF_SAFER",
                                             format.bytes ? "PREDICTOR=2" : "PREDICTOR=3"};
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        generic_text(absolute_path(output.temp_path())).c_str(), place.size.x, place.size.y, 1,
        format.bytes ? GDT_Byte : GDT_Float32, options.data()));
    bool sound = dataset != nullptr;
    if (sound) {
        if (place.located) {
            set_place(*dataset, place);
        }
        GDALRasterBand& band = *dataset->GetRasterBand(1);
        band.SetDescription(format.name.c_str());
        band.SetUnitType(format.unit.c_str());
        band.SetNoDataValue(format.bytes ? 0 : format.nodata);
        sound = write_tiles(band, format, values_of, progress);
    }
    CPLErrorReset();
    dataset.reset(); // A TIFF is written to as it closes.
    if (!sound || CPLGetLastErrorType() >= CE_Failure) {
        throw file_error("write", file, tr("the disk is full, or has failed"));
    }
    if (const std::string aux_xml = crs_sidecar(place); !aux_xml.empty()) {
        outputs.emplace_back(file.string() + ".aux.xml").write(aux_xml);
    }
}

} // namespace relievo
