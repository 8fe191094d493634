#pragma once

#include "core/geometry.hpp"
#include "render/passes/draw_settings.hpp"
#include "render/program_cache.hpp"
#include "terrain/lod/walls.hpp"

#include <optional>
#include <span>

namespace relievo {

/// Draws what makes the terrain a model: its side walls, and its shadow on the floor.
class PedestalRenderer {
public:
    PedestalRenderer();

    void upload(std::span<const WallVertex> walls);

    /// After the terrain. `coarse` has its heights, which are the same for as long as `generation` is.
    void draw(const Grid<float>& coarse, std::uint64_t generation, const DrawSettings& settings);

private:
    /// What the floor's shadow was cast from.
    struct Caster {
        std::uint64_t generation = 0;
        Placement placement;
        double floor = 0;
        glm::dvec3 sun{0.0};
        bool operator==(const Caster&) const = default;
    };

    void draw_walls(const DrawSettings& settings);
    void draw_floor(const Grid<float>& coarse, const Caster& caster, const DrawSettings& settings);

    gl::VertexArray layout_;
    gl::VertexArray no_attributes_;
    gl::Buffer vertices_;
    GLsizei count_ = 0;
    gl::Texture darkness_;
    std::optional<Caster> caster_;
    Bounds shadow_place_;
    int shadow_side_ = 0;
    // Compiled when first needed.
    ProgramCache wall_programs_{"wall"};
    ProgramCache floor_programs_{"floor"};
};

} // namespace relievo
