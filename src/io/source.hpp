#pragma once

#include "core/grid.hpp"
#include "core/image.hpp"
#include "geo/georeference.hpp"
#include "io/heights/void_markers.hpp"
#include "scene/notes.hpp"
#include "scene/sources.hpp"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace relievo {

/// Samples a side at `level` of a raster of `cells`. Sample i lies on cell i * 2^level, except that the last
/// lies on the last cell, so that every level covers the same ground.
[[nodiscard]] inline glm::ivec2 level_size(glm::ivec2 cells, int level) {
    return divide_up(cells - 1, 1 << level) + 1;
}

/// The finest level, from `first` on, that has at most `max_count` samples. `max_count` is at least 4.
[[nodiscard]] inline int level_within(glm::ivec2 cells, std::size_t max_count, int first = 0) {
    while (area(level_size(cells, first)) > max_count) {
        ++first;
    }
    return first;
}

/// Heights, north row first, with NaN for voids. Every member may be called from any thread.
class HeightSource {
public:
    HeightSource() = default;
    virtual ~HeightSource() = default;
    HeightSource(const HeightSource&) = delete;
    HeightSource& operator=(const HeightSource&) = delete;

    [[nodiscard]] virtual glm::ivec2 size() const = 0;

    /// Level 0, the cells themselves, is always there. Others come from a file's overviews.
    [[nodiscard]] virtual bool has_level(int level) const { return level == 0; }

    /// `rect` lies within level_size(size(), level). Throws an Error if the file is damaged there.
    [[nodiscard]] virtual Grid<float> read(int level, const CellRect& rect) const = 0;

    /// The whole of level 0, if it is in memory anyway.
    [[nodiscard]] virtual const Grid<float>* resident() const { return nullptr; }
};

class MemoryHeights final : public HeightSource {
public:
    explicit MemoryHeights(Grid<float> cells) : cells_(std::move(cells)) {}

    [[nodiscard]] glm::ivec2 size() const override { return cells_.size(); }
    [[nodiscard]] Grid<float> read(int /*level*/, const CellRect& rect) const override {
        return cells_.crop(rect);
    }
    [[nodiscard]] const Grid<float>* resident() const override { return &cells_; }

private:
    Grid<float> cells_;
};

class CroppedHeights final : public HeightSource {
public:
    CroppedHeights(std::shared_ptr<const HeightSource> source, const CellRect& rect)
        : source_(std::move(source)), rect_(rect) {}

    [[nodiscard]] glm::ivec2 size() const override { return rect_.size(); }
    [[nodiscard]] Grid<float> read(int /*level*/, const CellRect& rect) const override {
        return source_->read(0, rect.moved(rect_.begin));
    }

private:
    std::shared_ptr<const HeightSource> source_;
    CellRect rect_;
};

/// Colours, top row first. Level n has divide_up(size(), 2^n) pixels, each the mean of a block of 2^n a side.
/// Every member may be called from any thread.
class ImageSource {
public:
    ImageSource() = default;
    virtual ~ImageSource() = default;
    ImageSource(const ImageSource&) = delete;
    ImageSource& operator=(const ImageSource&) = delete;

    [[nodiscard]] virtual glm::ivec2 size() const = 0;
    [[nodiscard]] virtual Image read(int level, const CellRect& rect) const = 0;

    /// Where its outer edges lie, if the DEM's first and last cell centres are at 0 and 1. It covers those.
    [[nodiscard]] virtual Bounds extent() const { return {glm::dvec2(0), glm::dvec2(1)}; }
};

/// An opened DEM, or one tile of it, whose cells may not have been read yet.
struct OpenedDem {
    std::filesystem::path file;
    std::shared_ptr<const HeightSource> heights;
    std::optional<HeightKind> kind; ///< Empty where only the values can tell.
    Georeference georeference;
    double level_step = 0;  ///< From one stored whole number to the next. 0 for floats.
    bool eight_bit = false; ///< Whether it is a heightmap of 256 levels at most.
    bool turned = false;    ///< Whether it has been resampled to north up.
    bool remote = false;    ///< Whether cells are fetched as they are read.
    std::vector<std::string> bands;
    std::vector<std::string> variables;
    ImportNotes notes;
    TablePreview table;
    std::size_t scattered_points = 0; ///< If its cells are interpolated from those.
    Paths files;                      ///< `file`, or all the tiles that are in use.
    std::shared_ptr<VoidMarkers> markers;
    /// The scale and offset that make heights of stored values, if those may hold undeclared voids.
    std::optional<glm::dvec2> scaling;
};

struct OpenedImage {
    std::shared_ptr<const ImageSource> pixels; ///< Null if there is nothing to drape.
    bool placed = false; ///< Whether it goes by its georeferencing, instead of stretching.
    ImportNotes notes;
    std::string credit;
};

} // namespace relievo
