#include "raster/gdal_image.hpp"

#include "core/parallel.hpp"
#include "raster/gdal_file.hpp"
#include "raster/mipmapped_image.hpp"

#include <gdal_priv.h>

#include <array>
#include <atomic>
#include <cmath>

namespace relievo {
namespace {

class GdalImage final : public ImageSource {
public:
    explicit GdalImage(const std::filesystem::path& file) : file_(file) {
        const auto dataset = file_.borrow();
        GDALRasterBand& first = *dataset->GetRasterBand(1);
        colour_bands_ = dataset->GetRasterCount() >= 3 ? 3 : 1;
        masked_ = (first.GetMaskFlags() & GMF_ALL_VALID) == 0;
        palette_ = palette_of(first);
        if (palette_.empty() && first.GetRasterDataType() != GDT_Byte) {
            stretch_to_values(*dataset);
        }
        for (int i = 0; i < first.GetOverviewCount(); ++i) {
            const double shrink = static_cast<double>(size().x) / first.GetOverview(i)->GetXSize();
            coarsest_overview_ = std::max(coarsest_overview_, static_cast<int>(std::log2(shrink) + 0.1));
        }
        std::array<double, 6> transform{};
        located_ = dataset->GetGeoTransform(transform.data()) == CE_None;
    }

    [[nodiscard]] glm::ivec2 size() const override { return file_.size(); }
    [[nodiscard]] bool located() const { return located_; }
    [[nodiscard]] int coarsest_overview() const { return coarsest_overview_; }

    /// A level beyond the overviews is halved from the coarsest of them, a strip at a time.
    [[nodiscard]] Image read(int level, const Window& window) const override {
        const int stored = std::min(level, coarsest_overview_);
        const int shift = level - stored;
        const Window bounds = whole(divide_up(size(), 1 << stored));
        constexpr int kStripRows = 256;
        const int strip = std::max(1, kStripRows >> shift);

        Image result(window.size());
        for (int y = window.begin.y; y < window.end.y; y += strip) {
            const Window part{{window.begin.x, y}, {window.end.x, std::min(y + strip, window.end.y)}};
            Image pixels =
                read_stored(stored, Window{part.begin << shift, part.end << shift}.clipped(bounds));
            for (int i = 0; i < shift; ++i) {
                pixels = halved(pixels);
            }
            result.paste(pixels, whole(pixels.size()), part.begin - window.begin);
        }
        return result;
    }

private:
    /// Deep samples rarely fill their type, so their own range becomes black to white.
    void stretch_to_values(GDALDataset& dataset) {
        black_ = std::numeric_limits<float>::max();
        white_ = std::numeric_limits<float>::lowest();
        for (int band = 1; band <= colour_bands_; ++band) {
            std::array<double, 2> range{};
            file_.check(dataset.GetRasterBand(band)->ComputeRasterMinMax(TRUE, range.data()));
            black_ = std::min(black_, static_cast<float>(range[0]));
            white_ = std::max(white_, static_cast<float>(range[1]));
        }
    }

    /// GDAL picks the overview that matches the buffer.
    template <class T>
    Grid<T> read_band(GDALRasterBand& band, int level, const Window& window, GDALDataType type) const {
        const Window cells = file_.as_stored(
            Window{window.begin << level, window.end << level}.clipped(whole(size())), size());
        Grid<T> values(window.size());
        file_.check(band.RasterIO(GF_Read, cells.begin.x, cells.begin.y, cells.size().x, cells.size().y,
                                  values.cells().data(), values.columns(), values.rows(), type, 0, 0,
                                  nullptr));
        return values;
    }

    Image read_stored(int level, const Window& window) const {
        const auto dataset = file_.borrow();
        Image image(window.size(), Rgba(255));
        const auto pixels = image.cells();
        const float gain = white_ > black_ ? 255 / (white_ - black_) : 0;
        for (int channel = 0; channel < colour_bands_; ++channel) {
            const auto values =
                read_band<float>(*dataset->GetRasterBand(channel + 1), level, window, GDT_Float32);
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                const float value = values.cells()[i];
                if (!palette_.empty()) {
                    pixels[i] = palette_[std::min(static_cast<std::size_t>(value), palette_.size() - 1)];
                    continue;
                }
                const float scaled = ((value - black_) * gain) + 0.5F;
                const auto byte = static_cast<std::uint8_t>(scaled > 0 ? std::min(scaled, 255.0F) : 0);
                if (colour_bands_ == 1) {
                    pixels[i] = {byte, byte, byte, 255};
                } else {
                    pixels[i][channel] = byte;
                }
            }
        }
        if (masked_) {
            apply_masks(*dataset, level, window, image);
        }
        return mirrored(std::move(image), file_.reversed().x, file_.reversed().y);
    }

    /// A pixel is transparent only if every band says so: a nodata value of 0 must not remove pure blue.
    void apply_masks(GDALDataset& dataset, int level, const Window& window, Image& image) const {
        const bool shared = (dataset.GetRasterBand(1)->GetMaskFlags() & GMF_PER_DATASET) != 0;
        Grid<std::uint8_t> alpha(window.size(), 0);
        for (int band = 1; band <= (shared ? 1 : colour_bands_); ++band) {
            const auto mask =
                read_band<std::uint8_t>(*dataset.GetRasterBand(band)->GetMaskBand(), level, window, GDT_Byte);
            std::ranges::transform(alpha.cells(), mask.cells(), alpha.cells().begin(), std::ranges::max);
        }
        for (std::size_t i = 0; i < alpha.cells().size(); ++i) {
            image.cells()[i].a = std::min(image.cells()[i].a, alpha.cells()[i]);
        }
    }

    GdalFile file_;
    int colour_bands_ = 1;
    int coarsest_overview_ = 0; ///< As a level.
    bool masked_ = false;
    bool located_ = false;
    float black_ = 0;
    float white_ = 255;
    std::vector<Rgba> palette_;
};

/// The finest level to keep in memory. With overviews a small one will do, and opens sooner.
int first_resident_level(const GdalImage& image, std::size_t budget) {
    constexpr std::size_t kEnoughPixels = 1 << 20;
    const auto pixels = [&](int level) { return area(divide_up(image.size(), 1 << level)); };
    const auto fits = [&](int level) { return pixels(level) * sizeof(Rgba) * 4 / 3 <= budget; };
    int level = 0;
    while (!fits(level) || (!fits(0) && level < image.coarsest_overview() && pixels(level) > kEnoughPixels)) {
        ++level;
    }
    return level;
}

} // namespace

ImageFile open_gdal_image(const std::filesystem::path& file, std::size_t budget, const Progress& progress) {
    auto image = std::make_unique<GdalImage>(file);
    const int level = first_resident_level(*image, budget);
    Image resident(divide_up(image->size(), 1 << level));

    // Blocks of 8192 x 256 stored pixels suit both tiled and striped files.
    const int shift = std::max(0, level - image->coarsest_overview());
    const glm::ivec2 block = glm::max(glm::ivec2(8192, 256) >> shift, 1);
    const glm::ivec2 blocks = (resident.size() + block - 1) / block;
    std::atomic<int> done = 0;
    parallel_for(blocks.x * blocks.y, [&](int i) {
        const glm::ivec2 begin = glm::ivec2(i % blocks.x, i / blocks.x) * block;
        const Window window = Window{begin, begin + block}.clipped(whole(resident.size()));
        resident.paste(image->read(level, window), whole(window.size()), begin);
        progress.report(static_cast<double>(++done) / (blocks.x * blocks.y));
    });

    ImageFile result;
    if (image->located()) {
        result.notes.emplace_back(
            "The texture is stretched over the terrain; its georeferencing is not used");
    }
    result.pixels = std::make_shared<MipmappedImage>(std::move(resident), level, std::move(image));
    return result;
}

} // namespace relievo
