#pragma once

#include "core/tasks/progress.hpp"
#include "io/source.hpp"

#include <functional>
#include <set>

namespace relievo {

/// A raster of classes at every level of detail. A coarser level picks cells, where a Pyramid would average
/// them. Immutable, so any thread may use it.
class ClassLevels {
public:
    static constexpr std::size_t kMaxCodes = 256;

    /// Reads every cell once, and keeps the finest level that fits `budget` bytes. Throws an Error, whose
    /// text completes "Cannot open FILE: ", past kMaxCodes.
    ClassLevels(std::shared_ptr<const HeightSource> source, std::size_t budget, const Progress& progress);

    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const;
    [[nodiscard]] const std::set<float>& codes() const { return codes_; }

private:
    /// Calls `seen`, unless that is null, with every cell that it reads.
    [[nodiscard]] Grid<float> pick(int level, const CellRect& rect,
                                   const std::function<void(const Grid<float>&)>& seen) const;

    std::shared_ptr<const HeightSource> source_;
    int resident_level_;
    Grid<float> resident_;
    std::set<float> codes_;
};

} // namespace relievo
