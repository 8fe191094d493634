#pragma once

#include "gl/program.hpp"
#include "render/shaders.hpp"
#include "render/surface.hpp"
#include "terrain/patch_mesh.hpp"

#include <map>
#include <span>

namespace relievo {

/// The switches of the terrain shader. A CPU runs both sides of a branch, so each choice is its own program.
struct TerrainVariant {
    bool drape = false;
    bool tint = false;
    bool voids = false;
    bool fine = false;
    bool matte = false;
    bool wireframe = false;
    bool levels = false;

    [[nodiscard]] Defines defines() const;
    auto operator<=>(const TerrainVariant&) const = default;
};

/// What is the same for every batch of a frame.
struct DrawSettings {
    Camera camera;
    glm::mat4 to_clip{1};
    Placement placement;
    glm::ivec2 cells{2};
    Look look;
    bool fine_filtering = false;
};

/// Holds a mesh of patches in GPU buffers, and draws it.
class PatchRenderer {
public:
    PatchRenderer();

    void upload(std::span<const PatchVertex> vertices);
    void draw(std::span<const PatchBatch> batches, const Surface& surface, const DrawSettings& settings);

private:
    const gl::Program& use_program(const TerrainVariant& variant, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_; ///< Of a full batch; every patch has the same triangles.
    gl::Sampler fast_sampler_;
    gl::Sampler fine_sampler_;
    std::map<TerrainVariant, gl::Program> programs_;
};

} // namespace relievo
