#include "export/print/preview.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace relievo {
namespace {

class DepthRaster {
public:
    explicit DepthRaster(glm::ivec2 size)
        : colours_(size, Rgba(0)), nearness_(size, -std::numeric_limits<float>::infinity()) {}

    /// The corners are pixels, with a z that grows towards the eye. One that faces away is left out.
    void fill(const std::array<glm::vec3, 3>& corners, const auto& colour_of) {
        const auto [a, b, c] = corners;
        const auto cross = [](glm::vec2 one, glm::vec2 other) {
            return (one.y * other.x) - (one.x * other.y);
        };
        const float area = cross(b - a, c - a);
        const CellRect box =
            CellRect{glm::ceil(glm::min(glm::min(a, b), c)), glm::floor(glm::max(glm::max(a, b), c)) + 1.0F}
                .clipped(full_rect(colours_.size()));
        if (area <= 0 || box.empty()) {
            return;
        }
        const Rgba colour = colour_of();
        for (int y = box.begin.y; y < box.end.y; ++y) {
            for (int x = box.begin.x; x < box.end.x; ++x) {
                const glm::vec3 at(x, y, 0);
                const glm::vec3 weights =
                    glm::vec3(cross(b - at, c - at), cross(c - at, a - at), cross(a - at, b - at)) / area;
                const float z = glm::dot(weights, glm::vec3(a.z, b.z, c.z));
                if (std::min({weights.x, weights.y, weights.z}) >= -1e-4F && z > nearness_(x, y)) {
                    nearness_(x, y) = z;
                    colours_(x, y) = colour;
                }
            }
        }
    }

    /// Darkened where something stands just in front, which brings out letters and steps that face the same
    /// way as their ground.
    [[nodiscard]] Image take() && {
        constexpr int kReach = 3;
        for (int y = kReach; y + kReach < colours_.rows(); ++y) {
            for (int x = kReach; x + kReach < colours_.columns(); ++x) {
                const auto hollow = [&](int dx, int dy) {
                    return nearness_(x + dx, y + dy) + nearness_(x - dx, y - dy) - (2 * nearness_(x, y));
                };
                const float depth = std::fmax(std::fmax(hollow(kReach, 0), hollow(0, kReach)), 0.0F);
                colours_(x, y) = {glm::vec3(colours_(x, y)) * (1 - (0.4F * std::min(depth / 4, 1.0F))),
                                  colours_(x, y).a};
            }
        }
        return std::move(colours_);
    }

private:
    Image colours_;
    Grid<float> nearness_;
};

} // namespace

Image PrintPreviewQuery::run(const Progress& progress) const {
    const Box whole = print->bounds();
    const double gap = 0.03 * whole.diagonal();
    const glm::dmat3 to_eye(glm::rotate(glm::rotate(glm::dmat4(1), glm::radians(turn.y - 90), {1, 0, 0}),
                                        glm::radians(turn.x), {0, 0, 1}));
    const auto offset_of = [&](const PrintTile& tile) {
        return glm::dvec3(tile.corner + gap * glm::dvec2(tile.index.x, -tile.index.y), 0);
    };
    Bounds seen;
    for (const PrintTile& tile : print->tiles) {
        std::ranges::for_each(tile.parts.front().solid.vertices, [&](glm::dvec3 vertex) {
            seen.include(glm::dvec2(to_eye * (vertex + offset_of(tile))));
        });
    }
    const glm::dvec2 size = 2 * pixels;
    const double scale = 0.96 * std::min(size.x / seen.size().x, size.y / seen.size().y);
    const glm::vec3 light = glm::normalize(glm::vec3(-0.6F, 0.55F, 0.6F));

    DepthRaster raster(size);
    for (const PrintTile& tile : print->tiles) {
        for (const PrintPart& part : tile.parts) {
            progress.throw_if_cancelled();
            std::vector<glm::vec3> points;
            for (const glm::dvec3 vertex : part.solid.vertices) {
                const glm::dvec3 at =
                    (to_eye * (vertex + offset_of(tile)) - glm::dvec3(seen.centre(), 0)) * scale;
                points.emplace_back((size.x / 2) + at.x, (size.y / 2) - at.y, at.z);
            }
            for (auto corner = part.solid.corners.begin(); corner != part.solid.corners.end(); corner += 3) {
                const std::array triangle{points[corner[0]], points[corner[1]], points[corner[2]]};
                raster.fill(triangle, [&] {
                    const glm::vec3 normal =
                        glm::normalize(glm::cross(triangle[2] - triangle[0], triangle[1] - triangle[0])) *
                        glm::vec3(1, -1, 1);
                    return Rgba(glm::min(glm::vec3(part.colour) *
                                             (0.42F + (0.75F * std::fmax(glm::dot(normal, light), 0.0F))),
                                         255.0F),
                                255);
                });
            }
        }
    }
    return downsample(std::move(raster).take());
}

} // namespace relievo
