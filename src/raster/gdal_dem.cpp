#include "raster/gdal_dem.hpp"

#include "core/heights.hpp"
#include "raster/gdal_file.hpp"
#include "raster/gdal_georeference.hpp"

#include <gdal_priv.h>

#include <cmath>
#include <map>

namespace relievo {
namespace {

/// From stored values to heights.
struct Decoding {
    float scale = 1;
    float offset = 0;
    float nodata = kVoid; ///< As stored.
    bool masked = false;  ///< Whether a mask or alpha band marks voids too.
    bool rgb = false;     ///< Whether heights are the brightness of three bands.

    std::vector<float> palette; ///< The brightness of each entry, if heights are that.

    void apply(std::span<float> cells) const {
        for (float& cell : palette.empty() ? std::span<float>() : cells) {
            cell = palette[std::min(static_cast<std::size_t>(cell), palette.size() - 1)];
        }
        // No planet has such heights, so these are voids whether the file says so or not.
        constexpr float kAbsurd = 1e9F;
        for (float& cell : cells) {
            const bool valid =
                (static_cast<int>(cell != nodata) & static_cast<int>(cell != -32767.0F) &
                 static_cast<int>(cell != -32768.0F) & static_cast<int>(std::abs(cell) < kAbsurd)) != 0;
            cell = valid ? (cell * scale) + offset : kVoid;
        }
    }
};

class GdalHeights final : public HeightSource {
public:
    GdalHeights(std::unique_ptr<GdalFile> file, Decoding decoding)
        : file_(std::move(file)), decoding_(std::move(decoding)) {
        const auto dataset = file_->borrow();
        GDALRasterBand& band = *dataset->GetRasterBand(1);
        for (int i = 0; i < band.GetOverviewCount(); ++i) {
            // An overview serves the first level that is at least about as coarse.
            const double shrink = static_cast<double>(size().x) / band.GetOverview(i)->GetXSize();
            overview_of_level_[std::max(1, static_cast<int>(std::ceil(std::log2(shrink) - 0.1)))] = i;
        }
    }

    [[nodiscard]] glm::ivec2 size() const override { return file_->size(); }

    [[nodiscard]] bool has_level(int level) const override {
        return level == 0 || overview_of_level_.contains(level);
    }

    [[nodiscard]] Grid<float> read(int level, const Window& window) const override {
        const auto dataset = file_->borrow();
        return level == 0 ? read_cells(*dataset, kFullSize, window) : read_overview(*dataset, level, window);
    }

private:
    static constexpr int kFullSize = -1;

    static GDALRasterBand& band_of(GDALDataset& dataset, int number, int overview) {
        GDALRasterBand& band = *dataset.GetRasterBand(number);
        return overview == kFullSize ? band : *band.GetOverview(overview);
    }

    Grid<float> read_band(GDALRasterBand& band, const Window& window) const {
        const Window stored = file_->as_stored(window, {band.GetXSize(), band.GetYSize()});
        Grid<float> cells(window.size());
        file_->check(band.RasterIO(GF_Read, stored.begin.x, stored.begin.y, cells.columns(), cells.rows(),
                                   cells.cells().data(), cells.columns(), cells.rows(), GDT_Float32, 0, 0,
                                   nullptr));
        return mirrored(std::move(cells), file_->reversed().x, file_->reversed().y);
    }

    Grid<float> read_cells(GDALDataset& dataset, int overview, const Window& window) const {
        GDALRasterBand& first = band_of(dataset, 1, overview);
        Grid<float> heights = read_band(first, window);
        const auto cells = heights.cells();
        if (decoding_.rgb) {
            const Grid<float> green = read_band(band_of(dataset, 2, overview), window);
            const Grid<float> blue = read_band(band_of(dataset, 3, overview), window);
            for (std::size_t i = 0; i < cells.size(); ++i) {
                cells[i] = brightness(cells[i], green.cells()[i], blue.cells()[i]);
            }
        }
        decoding_.apply(cells);
        if (decoding_.masked) {
            std::ranges::transform(cells, read_band(*first.GetMaskBand(), window).cells(), cells.begin(),
                                   [](float height, float mask) { return mask > 0 ? height : kVoid; });
        }
        return heights;
    }

    /// An overview's pixels are centred on blocks of cells and a level's samples on cells, so interpolate.
    Grid<float> read_overview(GDALDataset& dataset, int level, const Window& window) const {
        const int overview = overview_of_level_.at(level);
        GDALRasterBand& band = band_of(dataset, 1, overview);
        const glm::ivec2 pixels(band.GetXSize(), band.GetYSize());
        const glm::dvec2 pixels_per_cell = glm::dvec2(pixels) / glm::dvec2(size());
        const auto position = [&](glm::ivec2 sample) {
            const glm::dvec2 cell(glm::min(sample << level, size() - 1));
            return glm::clamp((cell + 0.5) * pixels_per_cell - 0.5, glm::dvec2(0), glm::dvec2(pixels - 1));
        };
        const Window needed{position(window.begin), glm::ivec2(position(window.end - 1)) + 2};
        const Window present = needed.clipped(whole(pixels));
        const Grid<float> source = read_cells(dataset, overview, present).crop(whole(needed.size()));

        Grid<float> heights(window.size());
        for (int y = 0; y < heights.rows(); ++y) {
            for (int x = 0; x < heights.columns(); ++x) {
                const glm::dvec2 at = position(window.begin + glm::ivec2(x, y)) - glm::dvec2(needed.begin);
                heights(x, y) = interpolate(source, at);
            }
        }
        return heights;
    }

    /// Bilinear, except beside a void, where any valid corner will do: coarse levels must not lose ground.
    static float interpolate(const Grid<float>& grid, glm::dvec2 at) {
        const glm::ivec2 corner(at);
        const glm::vec2 part(at - glm::dvec2(corner));
        const auto blend = [](float a, float b, float t) {
            const float both = a + ((b - a) * t);
            return is_void(both) ? std::fmax(a, b) : both;
        };
        return blend(blend(grid(corner.x, corner.y), grid(corner.x + 1, corner.y), part.x),
                     blend(grid(corner.x, corner.y + 1), grid(corner.x + 1, corner.y + 1), part.x), part.y);
    }

    std::unique_ptr<GdalFile> file_;
    Decoding decoding_;
    std::map<int, int> overview_of_level_;
};

} // namespace

DemFile open_gdal_dem(const std::filesystem::path& file) {
    auto raster = std::make_unique<GdalFile>(file);
    DemFile dem;
    dem.georeference = read_georeference(*raster, dem.notes);
    const double metres = read_height_unit(*raster, dem.notes);

    Decoding decoding;
    {
        const auto dataset = raster->borrow();
        GDALRasterBand& band = *dataset->GetRasterBand(1);
        const GDALDataType type = band.GetRasterDataType();
        const bool pixels = type == GDT_Byte || type == GDT_UInt16;
        decoding.scale = static_cast<float>(band.GetScale() * metres);
        decoding.offset = static_cast<float>(band.GetOffset() * metres);
        decoding.masked = (band.GetMaskFlags() & GMF_PER_DATASET) != 0;
        decoding.rgb = dataset->GetRasterCount() >= 3 && pixels;
        for (const Rgba& entry : palette_of(band)) {
            decoding.palette.push_back(brightness(entry.r, entry.g, entry.b));
        }
        int has_nodata = 0;
        if (const double nodata = band.GetNoDataValue(&has_nodata); has_nodata != 0) {
            decoding.nodata = static_cast<float>(std::clamp(nodata, -1e38, 1e38));
        }

        const bool plain = !dem.georeference.located && decoding.scale == 1 && decoding.offset == 0;
        if (plain && pixels) {
            dem.kind = HeightKind::Heightmap;
            decoding.scale = 1.0F / (type == GDT_Byte || !decoding.palette.empty() ? 255 : 65535);
        } else if (!plain || GDALDataTypeIsFloating(type) == 0) {
            dem.kind = HeightKind::Measured;
            decoding.palette.clear(); // On a map, it only styles the values.
        }
        if (dataset->GetRasterCount() > 1) {
            dem.notes.emplace_back(decoding.rgb ? "A colour picture: its brightness is used as height"
                                                : "The first of several bands is used as height");
        }
    }
    dem.heights = std::make_shared<GdalHeights>(std::move(raster), std::move(decoding));
    return dem;
}

} // namespace relievo
