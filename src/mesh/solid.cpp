#include "mesh/solid.hpp"

#include "mesh/rims.hpp"

#include <map>
#include <ranges>

namespace relievo {
namespace {

unsigned add_vertex(Solid& solid, glm::vec3 position) {
    solid.vertices.push_back(position);
    return static_cast<unsigned>(solid.vertices.size() - 1);
}

/// Under the edge from `upper[0]` to `upper[1]` of a rim.
void add_wall(Solid& solid, std::array<unsigned, 2> upper, std::array<unsigned, 2> lower) {
    solid.corners.insert(solid.corners.end(), {upper[1], upper[0], lower[0], upper[1], lower[0], lower[1]});
}

/// The vertices of a Solid that stand for some points of a face.
using FaceVertices = std::map<std::pair<int, int>, unsigned>;

/// Fills `outline`, whose points are all `known`. `position` places any other, at a depth. No triangle
/// crosses one of the `rulings`.
void add_face(Solid& solid, const Rings& outline, const FaceVertices& known, const Engraving& engraving,
              std::span<const std::array<glm::ivec2, 2>> rulings, bool reversed, const auto& position) {
    const Step step(engraving.shapes);
    Rings creases;
    step.add_creases(creases);
    const Tin face = triangulate_region(outline, creases, rulings);
    std::vector<unsigned> vertices;
    for (const glm::ivec2 point : face.points) {
        const auto found = known.find({point.x, point.y});
        vertices.push_back(
            found != known.end()
                ? found->second
                : add_vertex(solid, position(point, step.contains(point) ? engraving.depth : 0)));
    }
    for (auto corner = face.corners.begin(); corner != face.corners.end(); corner += 3) {
        solid.corners.insert(solid.corners.end(), {vertices[corner[0]], vertices[corner[reversed ? 2 : 1]],
                                                   vertices[corner[reversed ? 1 : 2]]});
    }
}

/// The vertices under one point of a rim.
struct Post {
    glm::ivec2 point;
    unsigned top;
    unsigned band; ///< `top` again if no wall is engraved.
    unsigned foot;
};

/// The wall is unrolled into a rectangle, triangulated with its shapes, and wrapped back.
void add_engraved_wall(Solid& solid, std::span<const Post> posts, const WallEngraving& engraving,
                       const SolidFrame& frame, int band) {
    std::vector<int> along{0};
    for (std::size_t i = 1; i < posts.size(); ++i) {
        along.push_back(along.back() + std::max(1, static_cast<int>(std::lround(glm::length(
                                                       glm::dvec2(posts[i].point - posts[i - 1].point))))));
    }
    Ring outline(2 * posts.size());
    FaceVertices known;
    for (std::size_t i = 0; i < posts.size(); ++i) {
        outline[i] = {along[i], 0};
        outline[outline.size() - 1 - i] = {along[i], -band};
        known.insert({{{along[i], 0}, posts[i].foot}, {{along[i], -band}, posts[i].band}});
    }
    // On a curve, upright edges keep the triangles from cutting across it.
    std::vector<std::array<glm::ivec2, 2>> rulings;
    const bool curved =
        glm::length(glm::dvec2(posts.back().point - posts.front().point)) < 0.999 * along.back();
    for (int last = 0; const int each : along) {
        if (curved && each > last + (band / 12) && each < along.back()) {
            rulings.push_back({{{each, 0}, {each, -band}}});
            last = each;
        }
    }
    const auto point_at = [&](double distance) {
        distance = std::clamp<double>(distance, 0, along.back());
        const std::size_t next =
            std::max<std::size_t>(1, std::ranges::lower_bound(along, distance) - along.begin());
        return glm::mix(glm::dvec2(posts[next - 1].point), glm::dvec2(posts[next].point),
                        (distance - along[next - 1]) / (along[next] - along[next - 1]));
    };
    const auto position = [&](glm::ivec2 point, double depth) {
        const glm::dvec2 way = glm::normalize(point_at(point.x + band) - point_at(point.x - band));
        return frame.at(point_at(point.x) + glm::dvec2(way.y, -way.x) * (depth / frame.unit.x),
                        -point.y * frame.unit.x);
    };
    add_face(solid, {outline}, known,
             {transformed(engraving.shapes, glm::dvec2(1), {along.back() / 2, 0}), engraving.depth}, rulings,
             false, position);
}

/// `posts` go round a rim.
void add_lower_walls(Solid& solid, std::vector<Post> posts, const Engravings& engravings,
                     const SolidFrame& frame, int band) {
    const auto starting_at = [&](const Post& post) {
        return std::ranges::find(engravings.walls, post.point, &WallEngraving::from);
    };
    std::ranges::rotate(posts, std::ranges::find_if(posts, [&](const Post& post) {
                            return starting_at(post) != engravings.walls.end();
                        }));
    posts.push_back(posts.front());
    for (auto post = posts.begin(); post + 1 != posts.end();) {
        const auto engraving = starting_at(*post);
        const auto last = engraving != engravings.walls.end()
                              ? std::ranges::find(post + 1, posts.end(), engraving->to, &Post::point)
                              : posts.end();
        if (last != posts.end()) {
            add_engraved_wall(solid, {post, last + 1}, *engraving, frame, band);
            post = last;
        } else {
            add_wall(solid, {post[0].band, post[1].band}, {post[0].foot, post[1].foot});
            ++post;
        }
    }
}

} // namespace

Solid close_solid(Tin top, const SolidFrame& frame, const Engravings& engravings) {
    const auto rims = rims_of(top);
    Solid solid{.corners = std::move(top.corners)};
    solid.vertices.resize(top.points.size());
    std::ranges::transform(top.points, top.heights, solid.vertices.begin(),
                           [&](glm::ivec2 point, float z) { return frame.at(point, z); });

    const int band = engravings.walls.empty() ? 0 : static_cast<int>(engravings.band / frame.unit.x);
    FaceVertices feet;
    for (const std::vector<unsigned>& rim : rims) {
        std::vector<Post> posts;
        for (const unsigned index : rim) {
            const glm::ivec2 point = top.points[index];
            posts.push_back({point, index,
                             band > 0 ? add_vertex(solid, frame.at(point, band * frame.unit.x)) : index,
                             add_vertex(solid, frame.at(point, 0))});
            feet.insert({{point.x, point.y}, posts.back().foot});
        }
        for (std::size_t i = 0; band > 0 && i < posts.size(); ++i) {
            const Post& next = posts[(i + 1) % posts.size()];
            add_wall(solid, {posts[i].top, next.top}, {posts[i].band, next.band});
        }
        add_lower_walls(solid, std::move(posts), engravings, frame, band);
    }
    add_face(solid, rings_of(top, rims), feet, engravings.underside, {}, true,
             [&](glm::ivec2 point, double depth) { return frame.at(point, depth); });
    return solid;
}

Solid close_layer(const Tin& bottom, const SolidFrame& frame, double thickness) {
    Solid solid{.corners = bottom.corners};
    for (const double rise : {thickness, 0.0}) {
        std::ranges::transform(bottom.points, bottom.heights, std::back_inserter(solid.vertices),
                               [&](glm::ivec2 point, float z) { return frame.at(point, z + rise); });
    }
    const auto below = static_cast<unsigned>(bottom.points.size());
    std::ranges::transform(bottom.corners | std::views::reverse, std::back_inserter(solid.corners),
                           [=](unsigned corner) { return corner + below; });
    for (const auto& [from, to] : rim_edges(bottom)) {
        add_wall(solid, {from, to}, {from + below, to + below});
    }
    return solid;
}

} // namespace relievo
