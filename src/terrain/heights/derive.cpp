#include "terrain/heights/derive.hpp"

#include <deque>
#include <vector>

namespace relievo {
namespace {

constexpr int kStripRows = 256; // The usual block of a tiled file, so that each block is decoded once.

/// Serves overlapping bands of a rect from north to south, and reads each row only once.
class StripReader {
public:
    StripReader(const HeightSource& source, int level, const CellRect& rect, const StripObserver& observe)
        : source_(&source), observe_(&observe), level_(level), unread_(rect) {}

    [[nodiscard]] Samples read(const CellRect& band) {
        while (!strips_.empty() && strips_.front().rect.end.y <= band.begin.y) {
            strips_.pop_front();
        }
        while (unread_.begin.y < band.end.y) {
            CellRect strip = unread_;
            strip.end.y = std::min(strip.end.y, ((strip.begin.y / kStripRows) + 1) * kStripRows);
            unread_.begin.y = strip.end.y;
            strips_.push_back({.rect = strip, .heights = source_->read(level_, strip)});
            if (*observe_) {
                (*observe_)(strip, strips_.back().heights);
            }
        }
        Samples result{.level = level_, .rect = band, .heights = Grid<float>(band.size())};
        for (const Samples& strip : strips_) {
            const CellRect shared = strip.rect.clipped(band);
            result.heights.paste(strip.heights, shared.moved(-strip.rect.begin), shared.begin - band.begin);
        }
        return result;
    }

private:
    const HeightSource* source_;
    const StripObserver* observe_;
    int level_;
    CellRect unread_;
    std::deque<Samples> strips_;
};

/// The windows from `base` up to `level` that lead to `rect`, widened to hold its last quads.
std::vector<CellRect> rect_chain(glm::ivec2 cells, int base, int level, const CellRect& rect) {
    std::vector<CellRect> chain(level - base + 1);
    chain.back() = CellRect{rect.begin, rect.end + 1}.clipped(full_rect(level_size(cells, level)));
    for (int i = level - base; i > 0; --i) {
        chain[i - 1] = finer_rect(chain[i], base + i, cells);
    }
    return chain;
}

} // namespace

Samples derive(const HeightSource& source, int base, int level, const CellRect& rect,
               const StripObserver& observe) {
    // What an overview averaged away is unknown. Natural ground gets about twice as close with each finer
    // level, which doubles the first measured step; the overview's own blur hides about half as much again.
    constexpr float kUnseenDetail = 3;
    const int band_rows = std::max(16, 64 >> (level - base));

    StripReader reader(source, base, rect_chain(source.size(), base, level, rect).front(), observe);
    Samples result{level, rect, Grid<float>(rect.size()), Grid<float>(rect.size())};
    for (int y = rect.begin.y; y < rect.end.y; y += band_rows) {
        const CellRect band{{rect.begin.x, y}, {rect.end.x, std::min(y + band_rows, rect.end.y)}};
        const std::vector<CellRect> chain = rect_chain(source.size(), base, level, band);
        Samples samples = reader.read(chain.front());
        for (std::size_t i = 1; i < chain.size(); ++i) {
            samples = downsample(samples, chain[i], source.size());
            if (base > 0 && i == 1) {
                std::ranges::for_each(samples.residual_error.cells(),
                                      [](float& residual_error) { residual_error *= kUnseenDetail; });
            }
        }
        result.heights.paste(samples.heights, full_rect(band.size()), band.begin - rect.begin);
        result.residual_error.paste(samples.residual_error, full_rect(band.size()), band.begin - rect.begin);
    }
    return result;
}

Samples from_overview(const HeightSource& source, int level, const CellRect& rect) {
    const CellRect above{rect.begin / 2, (rect.end + 1) / 2};
    const Grid<float> coarse_error = derive(source, level, level + 1, above, {}).residual_error;
    Samples result{level, rect, source.read(level, rect), Grid<float>::unfilled(rect.size())};
    for (int y = 0; y < rect.size().y; ++y) {
        for (int x = 0; x < rect.size().x; ++x) {
            result.residual_error(x, y) =
                coarse_error[((rect.begin + glm::ivec2(x, y)) / 2) - above.begin] / 2;
        }
    }
    return result;
}

} // namespace relievo
