#include "io/images/raster_image.hpp"

#include "core/tasks/parallel.hpp"

#include <atomic>
#include <map>

namespace relievo {
namespace {

class RasterImage final : public ImageSource {
public:
    RasterImage(std::unique_ptr<const Raster> raster, const BandMapping& mapping, std::size_t budget,
                const Progress& progress)
        : size_(raster->header.size), raster_(std::move(raster)), mapping_(mapping) {
        for (int overview = 0; overview < std::ssize(raster_->header.overviews); ++overview) {
            for (int level = 1; area(size_at(level - 1)) > 1; ++level) {
                const glm::ivec2 short_by = size_at(level) - raster_->size(overview);
                if (glm::clamp(short_by, 0, 1) == short_by) {
                    overview_of_level_.emplace(level, overview);
                }
            }
        }
        first_resident_ = choose_first_resident(budget);
        resident_.push_back(read_whole(first_resident_, progress));
        while (area(resident_.back().size()) > 1) {
            resident_.push_back(downsample(resident_.back()));
        }
        if (first_resident_ == 0) {
            raster_.reset();
        }
    }

    [[nodiscard]] glm::ivec2 size() const override { return size_; }

    [[nodiscard]] Image read(int level, const CellRect& rect) const override {
        return level < first_resident_ ? derive(level, rect)
                                       : resident_.at(level - first_resident_).crop(rect);
    }

private:
    [[nodiscard]] glm::ivec2 size_at(int level) const { return divide_up(size_, 1 << level); }

    /// The coarsest level in the file that is at least as fine as `level`.
    [[nodiscard]] int stored_level(int level) const {
        return std::prev(overview_of_level_.upper_bound(level))->first;
    }

    /// With overviews a small one will do, and opens sooner.
    [[nodiscard]] int choose_first_resident(std::size_t budget) const {
        constexpr std::size_t kEnoughPixels = 1 << 20;
        const auto fits = [&](int level) {
            return area(size_at(level)) * sizeof(Rgba) * 4 / 3 <= std::max<std::size_t>(budget, 64);
        };
        int level = 0;
        while (!fits(level) || ((!fits(0) || raster_->header.remote) && stored_level(level + 1) > level &&
                                area(size_at(level)) > kEnoughPixels)) {
            ++level;
        }
        return level;
    }

    [[nodiscard]] Image read_whole(int level, const Progress& progress) const {
        // Blocks of 8192 x 256 stored pixels suit both tiled and striped files.
        Image image(size_at(level));
        const auto blocks = blocks_of(full_rect(image.size()),
                                      glm::max(glm::ivec2(8192, 256) >> (level - stored_level(level)), 1));
        std::atomic<int> done = 0;
        const auto read_block = [&](int i) {
            image.paste(derive(level, blocks[i]), full_rect(blocks[i].size()), blocks[i].begin);
            progress.report(++done / static_cast<double>(blocks.size()));
        };
        parallel_for(static_cast<int>(blocks.size()), read_block, kMaxScanThreads);
        return image;
    }

    /// Halves the stored level, a strip at a time. An overview may be a pixel short, and then its edge
    /// repeats.
    [[nodiscard]] Image derive(int level, const CellRect& rect) const {
        const int stored = stored_level(level);
        const int overview = overview_of_level_.at(stored);
        const int shift = level - stored;
        Image result(rect.size());
        for (const CellRect& strip : blocks_of(rect, {rect.size().x, std::max(1, 256 >> shift)})) {
            const CellRect wanted =
                CellRect{strip.begin << shift, strip.end << shift}.clipped(full_rect(size_at(stored)));
            const CellRect present =
                CellRect{glm::min(wanted.begin, raster_->size(overview) - 1), wanted.end}.clipped(
                    full_rect(raster_->size(overview)));
            Image pixels = mapping_.read(*raster_, overview, present);
            if (present != wanted) {
                pixels = pixels.crop(full_rect(wanted.size()));
            }
            for (int i = 0; i < shift; ++i) {
                pixels = downsample(pixels);
            }
            result.paste(pixels, full_rect(pixels.size()), strip.begin - rect.begin);
        }
        return result;
    }

    glm::ivec2 size_;
    std::unique_ptr<const Raster> raster_; ///< Null if every level is resident.
    BandMapping mapping_;
    std::map<int, int> overview_of_level_{{0, Raster::kFullSize}};
    int first_resident_ = 0;
    std::vector<Image> resident_;
};

} // namespace

std::shared_ptr<const ImageSource> as_image(std::unique_ptr<const Raster> raster, const BandMapping& mapping,
                                            std::size_t budget, const Progress& progress) {
    return std::make_shared<RasterImage>(std::move(raster), mapping, budget, progress);
}

} // namespace relievo
