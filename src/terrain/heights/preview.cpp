#include "terrain/heights/preview.hpp"

#include "terrain/heights/resample.hpp"

#include <utility>

namespace relievo {

DemPreview::DemPreview(const HeightSource& source, int scan_level, std::function<void(Grid<float>)> publish,
                       const Progress& progress)
    : publish_(std::move(publish)) {
    constexpr std::size_t kMaxSamples = 300'000;
    const int level = level_within(source.size(), kMaxSamples, scan_level);
    stride_ <<= level - scan_level;
    // Each probe decodes a block of the file. This many touch about one block in sixteen.
    const glm::ivec2 probes = glm::clamp(source.size() / 1024, 8, 32) + 1;
    const Grid<float> first = sample_nearest(source, probes, progress.part(0, 0));
    publish_(first);
    published_ = Clock::now();
    heights_ =
        sample_bilinear(Pyramid(std::make_shared<MemoryHeights>(first)), level_size(source.size(), level));
}

void DemPreview::improve(const Samples& part) {
    const CellRect covered{divide_up(part.rect.begin, stride_), divide_up(part.rect.end, stride_)};
    for (int y = covered.begin.y; y < covered.end.y; ++y) {
        for (int x = covered.begin.x; x < covered.end.x; ++x) {
            heights_(x, y) = part.heights[glm::ivec2(x, y) * stride_ - part.rect.begin];
        }
    }
    if (Clock::now() - published_ > Milliseconds(700)) {
        publish_(heights_);
        published_ = Clock::now();
    }
}

} // namespace relievo
