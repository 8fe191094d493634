#pragma once

#include "core/system_hints.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace relievo {

/// A half-open rectangle of cells: x counts columns from the west, y rows from the north.
struct CellRect {
    glm::ivec2 begin{0};
    glm::ivec2 end{0};

    [[nodiscard]] glm::ivec2 size() const { return end - begin; }
    [[nodiscard]] bool empty() const { return end.x <= begin.x || end.y <= begin.y; }
    [[nodiscard]] CellRect grown(int margin) const { return {begin - margin, end + margin}; }
    [[nodiscard]] CellRect moved(glm::ivec2 by) const { return {begin + by, end + by}; }
    [[nodiscard]] CellRect clipped(const CellRect& bounds) const {
        return {glm::max(begin, bounds.begin), glm::min(end, bounds.end)};
    }
    bool operator==(const CellRect&) const = default;
};

/// The rect that covers a raster of `size` cells.
[[nodiscard]] inline CellRect full_rect(glm::ivec2 size) {
    return {{0, 0}, size};
}

[[nodiscard]] inline std::size_t area(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

/// Rounds the quotient of a non-negative integer, or of each component of a vector, up.
template <class T>
[[nodiscard]] constexpr T divide_up(T value, int divisor) {
    return (value + (divisor - 1)) / divisor;
}

/// Cuts a rect into blocks of at most `size`, row by row.
[[nodiscard]] inline std::vector<CellRect> blocks_of(const CellRect& rect, glm::ivec2 size) {
    std::vector<CellRect> blocks;
    for (int y = rect.begin.y; y < rect.end.y; y += size.y) {
        for (int x = rect.begin.x; x < rect.end.x; x += size.x) {
            blocks.push_back({{x, y}, glm::min(glm::ivec2(x, y) + size, rect.end)});
        }
    }
    return blocks;
}

/// Lets a vector grow without writing to its new elements.
template <class T>
struct UnfilledAllocator : std::allocator<T> {
    [[nodiscard]] T* allocate(std::size_t count) {
        T* block = std::allocator<T>::allocate(count);
        prefer_large_pages(block, count * sizeof(T));
        return block;
    }

    template <class U, class... Arguments>
    void construct(U* at, Arguments&&... arguments) {
        if constexpr (sizeof...(Arguments) == 0) {
            ::new (at) U;
        } else {
            std::construct_at(at, std::forward<Arguments>(arguments)...);
        }
    }
};

/// A row-major raster whose first row is the northernmost.
template <class T>
class Grid {
public:
    Grid() = default;
    explicit Grid(glm::ivec2 size) : Grid(size, T()) {}
    Grid(glm::ivec2 size, const T& value) : size_(size), cells_(area(size), value) {}

    /// For a caller that writes every cell. Pages are then first touched by whichever threads do that.
    [[nodiscard]] static Grid unfilled(glm::ivec2 size) {
        Grid grid;
        grid.size_ = size;
        grid.cells_.resize(area(size));
        return grid;
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] int columns() const { return size_.x; }
    [[nodiscard]] int rows() const { return size_.y; }
    [[nodiscard]] bool empty() const { return cells_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return cells_.size() * sizeof(T); }

    [[nodiscard]] T& operator()(int x, int y) { return cells_[index(x, y)]; }
    [[nodiscard]] const T& operator()(int x, int y) const { return cells_[index(x, y)]; }
    [[nodiscard]] T& operator[](glm::ivec2 cell) { return (*this)(cell.x, cell.y); }
    [[nodiscard]] const T& operator[](glm::ivec2 cell) const { return (*this)(cell.x, cell.y); }

    [[nodiscard]] std::span<T> row(int y) { return cells().subspan(index(0, y), size_.x); }
    [[nodiscard]] std::span<const T> row(int y) const { return cells().subspan(index(0, y), size_.x); }
    [[nodiscard]] std::span<T> cells() { return cells_; }
    [[nodiscard]] std::span<const T> cells() const { return cells_; }

    /// Copies the part `from` of `source` so that its first cell lands on `to`.
    void paste(const Grid& source, const CellRect& from, glm::ivec2 to) {
        for (int y = 0; y < from.size().y; ++y) {
            std::ranges::copy(source.row(from.begin.y + y).subspan(from.begin.x, from.size().x),
                              row(to.y + y).begin() + to.x);
        }
    }

    /// A copy of `rect`. Where it reaches past an edge, the edge cells repeat.
    [[nodiscard]] Grid crop(const CellRect& rect) const {
        const CellRect inside = rect.clipped(full_rect(size_));
        assert(!inside.empty());
        Grid part = unfilled(rect.size());
        for (int y = 0; y < part.rows(); ++y) {
            const auto from =
                row(std::clamp(rect.begin.y + y, 0, size_.y - 1)).subspan(inside.begin.x, inside.size().x);
            const auto to = part.row(y);
            const auto rest = std::fill_n(to.begin(), inside.begin.x - rect.begin.x, from.front());
            std::fill(std::ranges::copy(from, rest).out, to.end(), from.back());
        }
        return part;
    }

    bool operator==(const Grid&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        assert(x >= 0 && x < size_.x && y >= 0 && y < size_.y);
        return (static_cast<std::size_t>(y) * size_.x) + x;
    }

    glm::ivec2 size_{0};
    std::vector<T, UnfilledAllocator<T>> cells_;
};

/// Bilinear, with cell (0, 0) at position (0, 0). Past an edge, the edge cells repeat.
template <class Value, class T>
[[nodiscard]] Value interpolated(const Grid<T>& grid, glm::dvec2 position) {
    position = glm::clamp(position, glm::dvec2(0), glm::dvec2(grid.size() - 1));
    const glm::ivec2 low(position);
    const glm::ivec2 high = glm::min(low + 1, grid.size() - 1);
    const glm::dvec2 part = position - glm::dvec2(low);
    const auto along = [&](int y) { return glm::mix(Value(grid(low.x, y)), Value(grid(high.x, y)), part.x); };
    return glm::mix(along(low.y), along(high.y), part.y);
}

/// The grid turned upside down, mirrored left to right, or both.
template <class T>
[[nodiscard]] Grid<T> mirrored(Grid<T> grid, bool left_right, bool top_bottom) {
    for (int y = 0; left_right && y < grid.rows(); ++y) {
        std::ranges::reverse(grid.row(y));
    }
    for (int y = 0; top_bottom && y < grid.rows() / 2; ++y) {
        std::ranges::swap_ranges(grid.row(y), grid.row(grid.rows() - 1 - y));
    }
    return grid;
}

template <class T>
[[nodiscard]] Grid<T> transposed(const Grid<T>& grid) {
    // In blocks, since rows of a power of two would otherwise evict each other from the cache.
    auto result = Grid<T>::unfilled({grid.rows(), grid.columns()});
    for (const CellRect& block : blocks_of(full_rect(grid.size()), {32, 32})) {
        for (int x = block.begin.x; x < block.end.x; ++x) {
            for (int y = block.begin.y; y < block.end.y; ++y) {
                result(y, x) = grid(x, y);
            }
        }
    }
    return result;
}

} // namespace relievo
