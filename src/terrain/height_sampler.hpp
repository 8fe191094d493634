#pragma once

#include "core/geometry.hpp"
#include "terrain/heights/pyramid.hpp"
#include "terrain/placement.hpp"

#include <list>
#include <memory>
#include <optional>

namespace relievo {

/// Questions about single points, answered from the cells themselves whatever is on screen. It keeps the last
/// few blocks that it read, so it serves one thread. A block that cannot be read counts as void.
class HeightSampler {
public:
    explicit HeightSampler(std::shared_ptr<const Pyramid> pyramid) : pyramid_(std::move(pyramid)) {}

    [[nodiscard]] glm::ivec2 size() const { return pyramid_->size(); }

    /// The value of the cell nearest to `uv`.
    [[nodiscard]] float cell_at(glm::dvec2 uv) const;

    /// The height on the cells' triangles. Void where the nearest cell is.
    [[nodiscard]] double height_at(glm::dvec2 uv) const;

    /// Where the ray first crosses the surface, from either side.
    [[nodiscard]] std::optional<glm::dvec3> hit(const Ray& ray, const Placement& placement) const;

private:
    [[nodiscard]] glm::dvec2 to_cells(glm::dvec2 uv) const;
    [[nodiscard]] Quad quad_at(glm::ivec2 corner) const;
    /// No cell near `uv` is higher. Needs no read.
    [[nodiscard]] float ceiling_at(glm::dvec2 uv) const;

    std::shared_ptr<const Pyramid> pyramid_;
    mutable std::list<Samples> blocks_; ///< The most recently used first.
};

} // namespace relievo
