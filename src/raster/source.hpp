#pragma once

#include "core/grid.hpp"
#include "core/image.hpp"
#include "raster/georeference.hpp"

#include <cstdint>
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

    /// `window` lies within level_size(size(), level). Throws an Error if the file is damaged there.
    [[nodiscard]] virtual Grid<float> read(int level, const Window& window) const = 0;

    /// The whole of level 0, if it is in memory anyway.
    [[nodiscard]] virtual const Grid<float>* resident() const { return nullptr; }
};

class MemoryHeights final : public HeightSource {
public:
    explicit MemoryHeights(Grid<float> cells) : cells_(std::move(cells)) {}

    [[nodiscard]] glm::ivec2 size() const override { return cells_.size(); }
    [[nodiscard]] Grid<float> read(int /*level*/, const Window& window) const override {
        return cells_.crop(window);
    }
    [[nodiscard]] const Grid<float>* resident() const override { return &cells_; }

private:
    Grid<float> cells_;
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
    [[nodiscard]] virtual Image read(int level, const Window& window) const = 0;
};

enum class HeightKind : std::uint8_t {
    Heightmap, ///< Grey from 0 to 1.
    Measured,  ///< Elevations in metres.
};

/// An opened DEM whose cells may not have been read yet.
struct DemFile {
    std::shared_ptr<const HeightSource> heights;
    std::optional<HeightKind> kind; ///< Empty where only the values can tell.
    Georeference georeference;
    std::vector<std::string> notes; ///< What was assumed, in plain words.
};

struct ImageFile {
    std::shared_ptr<const ImageSource> pixels;
    std::vector<std::string> notes;
};

} // namespace relievo
