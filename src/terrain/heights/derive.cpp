#include "terrain/heights/derive.hpp"

#include <deque>
#include <vector>

namespace relievo {
namespace {

constexpr int kStripRows = 256; // The usual block of a tiled file, so that each block is decoded once.

/// Serves overlapping bands of a window from north to south, and reads each row only once.
class StripReader {
public:
    StripReader(const HeightSource& source, int level, const Window& window, const StripObserver& observe)
        : source_(&source), observe_(&observe), level_(level), unread_(window) {}

    [[nodiscard]] Samples read(const Window& band) {
        while (!strips_.empty() && strips_.front().window.end.y <= band.begin.y) {
            strips_.pop_front();
        }
        while (unread_.begin.y < band.end.y) {
            Window strip = unread_;
            strip.end.y = std::min(strip.end.y, ((strip.begin.y / kStripRows) + 1) * kStripRows);
            unread_.begin.y = strip.end.y;
            strips_.push_back({.window = strip, .heights = source_->read(level_, strip)});
            if (*observe_) {
                (*observe_)(strip, strips_.back().heights);
            }
        }
        Samples result{.level = level_, .window = band, .heights = Grid<float>(band.size())};
        for (const Samples& strip : strips_) {
            const Window shared = strip.window.clipped(band);
            result.heights.paste(strip.heights, shared.moved(-strip.window.begin), shared.begin - band.begin);
        }
        return result;
    }

private:
    const HeightSource* source_;
    const StripObserver* observe_;
    int level_;
    Window unread_;
    std::deque<Samples> strips_;
};

/// The windows from `base` up to `level` that lead to `window`, widened to hold its last quads.
std::vector<Window> window_chain(glm::ivec2 cells, int base, int level, const Window& window) {
    std::vector<Window> chain(level - base + 1);
    chain.back() = Window{window.begin, window.end + 1}.clipped(whole(level_size(cells, level)));
    for (int i = level - base; i > 0; --i) {
        chain[i - 1] = finer_window(chain[i], base + i, cells);
    }
    return chain;
}

} // namespace

Samples derive(const HeightSource& source, int base, int level, const Window& window,
               const StripObserver& observe) {
    // What an overview averaged away is unknown. Natural ground gets about twice as close with each finer
    // level, which doubles the first measured step; the overview's own blur hides about half as much again.
    constexpr float kUnseenDetail = 3;
    const int band_rows = std::max(16, 64 >> (level - base));

    StripReader reader(source, base, window_chain(source.size(), base, level, window).front(), observe);
    Samples result{level, window, Grid<float>(window.size()), Grid<float>(window.size())};
    for (int y = window.begin.y; y < window.end.y; y += band_rows) {
        const Window band{{window.begin.x, y}, {window.end.x, std::min(y + band_rows, window.end.y)}};
        const std::vector<Window> chain = window_chain(source.size(), base, level, band);
        Samples samples = reader.read(chain.front());
        for (std::size_t i = 1; i < chain.size(); ++i) {
            samples = halved(samples, chain[i], source.size());
            if (base > 0 && i == 1) {
                std::ranges::for_each(samples.slack.cells(), [](float& slack) { slack *= kUnseenDetail; });
            }
        }
        result.heights.paste(samples.heights, whole(band.size()), band.begin - window.begin);
        result.slack.paste(samples.slack, whole(band.size()), band.begin - window.begin);
    }
    return result;
}

} // namespace relievo
