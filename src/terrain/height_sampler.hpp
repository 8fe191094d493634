#pragma once

#include "core/tasks/job.hpp"
#include "terrain/block_cache.hpp"
#include "terrain/heights/pyramid.hpp"
#include "terrain/placement.hpp"

namespace relievo {

/// Heights at single points, and where rays meet the ground, from the cells themselves whatever is on screen.
/// It keeps the blocks that it has read, so it serves one thread.
class HeightSampler {
public:
    /// Every answer is exact: it waits for the file, and throws if that cannot be read.
    explicit HeightSampler(std::shared_ptr<const Pyramid> pyramid) : HeightSampler(std::move(pyramid), {}) {}

    /// For the main thread: it never waits. Until a point's cells have been read, it answers from the finest
    /// level in memory. It calls `wake` when they have, and after collect() the same query gets the exact
    /// answer.
    HeightSampler(std::shared_ptr<const Pyramid> pyramid, const WakeCallback& wake)
        : pyramid_(std::move(pyramid)), blocks_(pyramid_, wake) {}

    void collect() { blocks_.collect(); }

    [[nodiscard]] const std::shared_ptr<const Pyramid>& pyramid() const { return pyramid_; }
    [[nodiscard]] glm::ivec2 size() const { return pyramid_->size(); }

    /// The height on the cells' triangles. Void where the nearest cell is.
    [[nodiscard]] double height_at(UvPoint uv) const { return sample(uv, true).height; }

    /// The same, but until it is exact, a height that the ground is surely not below.
    [[nodiscard]] double min_height_at(UvPoint uv) const;

    /// Where the ray first crosses the surface, from either side.
    [[nodiscard]] std::optional<glm::dvec3> hit(const Ray& ray, const Placement& placement) const;

private:
    struct Estimate {
        double height;
        float max_error = 0;
    };

    [[nodiscard]] glm::dvec2 to_cells(UvPoint uv) const;

    /// `fetch` asks for the point's cells if they are not at hand.
    [[nodiscard]] Estimate sample(UvPoint uv, bool fetch) const;

    /// No cell near `uv` is higher. Needs no read.
    [[nodiscard]] float ceiling_at(UvPoint uv) const;

    std::shared_ptr<const Pyramid> pyramid_;
    mutable BlockCache blocks_;
};

} // namespace relievo
