#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace sample {

/// A square grid of values, centred on the origin, with a node on each corner. Positions and heights are in
/// the viewer's units: x runs east, y runs south, and the finished terrain is 100 across.
class Field {
public:
    Field(int size, float width)
        : size_(size), spacing_(width / static_cast<float>(size - 1)),
          values_(static_cast<std::size_t>(size) * size) {}

    /// Evaluates `value_at(position)` at every node.
    Field(int size, float width, const auto& value_at) : Field(size, width) {
        for (int node = 0; node < count(); ++node) {
            values_[node] = value_at(position(node));
        }
    }

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] int count() const { return size_ * size_; }
    [[nodiscard]] float spacing() const { return spacing_; }
    [[nodiscard]] float width() const { return spacing_ * static_cast<float>(size_ - 1); }
    [[nodiscard]] glm::ivec2 cell(int node) const { return {node % size_, node / size_}; }
    [[nodiscard]] glm::vec2 position(int node) const {
        return glm::vec2(cell(node)) * spacing_ - width() / 2;
    }

    /// The node at a column and row, clamped to the grid.
    [[nodiscard]] int node_at(glm::ivec2 cell) const {
        cell = glm::clamp(cell, 0, size_ - 1);
        return (cell.y * size_) + cell.x;
    }

    float& operator[](int node) { return values_[node]; }
    float operator[](int node) const { return values_[node]; }

    /// Interpolates bilinearly.
    float operator()(glm::vec2 point) const {
        const glm::vec2 grid = (point + width() / 2) / spacing_;
        const glm::ivec2 corner(glm::floor(grid));
        const glm::vec2 along = glm::fract(grid);
        const auto at = [&](int x, int y) { return values_[node_at(corner + glm::ivec2(x, y))]; };
        return glm::mix(glm::mix(at(0, 0), at(1, 0), along.x), glm::mix(at(0, 1), at(1, 1), along.x),
                        along.y);
    }

    [[nodiscard]] glm::vec2 gradient(glm::vec2 point) const {
        const auto rise = [&](glm::vec2 step) { return (*this)(point + step) - (*this)(point - step); };
        return glm::vec2(rise({spacing_, 0}), rise({0, spacing_})) / (2 * spacing_);
    }

    /// Applies a 3 x 3 binomial filter `passes` times: a Gaussian of sqrt(passes / 2) cells.
    [[nodiscard]] Field blurred(int passes) const {
        Field result = *this;
        Field scratch = *this;
        for (int pass = 0; pass < 2 * passes; ++pass) {
            // Filtering down the columns and transposing, twice over, filters both ways.
            for (int y = 0; y < size_; ++y) {
                for (int x = 0; x < size_; ++x) {
                    const float sides = result[node_at({x, y - 1})] + result[node_at({x, y + 1})];
                    scratch[node_at({y, x})] = (result[node_at({x, y})] / 2) + (sides / 4);
                }
            }
            std::swap(result, scratch);
        }
        return result;
    }

private:
    int size_;
    float spacing_;
    std::vector<float> values_;
};

} // namespace sample
