#include "terrain/data/class_levels.hpp"

#include "core/heights.hpp"

#include <fmt/format.h>
#include <utility>

namespace relievo {

ClassLevels::ClassLevels(std::shared_ptr<const HeightSource> source, std::size_t budget,
                         const Progress& progress)
    : source_(std::move(source)),
      resident_level_(level_within(source_->size(), std::max<std::size_t>(budget / sizeof(float), 4))) {
    double done = 0;
    resident_ =
        pick(resident_level_, full_rect(level_size(source_->size(), resident_level_)),
             [&](const Grid<float>& cells) {
                 progress.report((done += static_cast<double>(area(cells.size()))) /
                                 static_cast<double>(area(source_->size())));
                 float last = kVoid;
                 for (const float code : cells.cells()) {
                     if (std::exchange(last, code) != code && !is_void(code) && codes_.insert(code).second &&
                         codes_.size() > kMaxCodes) {
                         throw Error(tr("it has more than {} different values, which is too many for classes",
                                        kMaxCodes));
                     }
                 }
             });
}

Grid<float> ClassLevels::pick(int level, const CellRect& rect,
                              const std::function<void(const Grid<float>&)>& seen) const {
    const glm::ivec2 size = source_->size();
    auto picked = Grid<float>::unfilled(rect.size());
    for (const CellRect& block : blocks_of(rect, glm::max(glm::ivec2(16384, 256) >> level, 1))) {
        const CellRect under{glm::min(block.begin << level, size - 1), glm::min(block.end << level, size)};
        const Grid<float> cells = source_->read(0, under);
        if (seen) {
            seen(cells);
        }
        for (int y = block.begin.y; y < block.end.y; ++y) {
            for (int x = block.begin.x; x < block.end.x; ++x) {
                picked[glm::ivec2(x, y) - rect.begin] =
                    cells[glm::min(glm::ivec2(x, y) << level, size - 1) - under.begin];
            }
        }
    }
    return picked;
}

Grid<float> ClassLevels::read(int level, const CellRect& rect) const {
    if (level < resident_level_) {
        return pick(level, rect, {});
    }
    auto picked = Grid<float>::unfilled(rect.size());
    for (int y = 0; y < picked.rows(); ++y) {
        for (int x = 0; x < picked.columns(); ++x) {
            picked(x, y) = resident_[glm::min((rect.begin + glm::ivec2(x, y)) << (level - resident_level_),
                                              resident_.size() - 1)];
        }
    }
    return picked;
}

} // namespace relievo
