#pragma once

#include "scene/named.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace relievo {

enum class Engine : std::uint8_t { None, Unity, Unreal, Godot };

inline constexpr auto kEngines = std::to_array<Named<Engine>>({
    {Engine::None, "none", "None"},
    {Engine::Unity, "unity", "Unity"},
    {Engine::Unreal, "unreal", "Unreal"},
    {Engine::Godot, "godot", "Godot"},
});

/// How meshes, prints and heightmaps are exported. A change redraws nothing.
struct ExportSettings {
    std::optional<double> max_error; ///< In the DEM's unit.
    std::optional<int> max_triangles;

    std::optional<double> base_mm; ///< Under the lowest point. As in the view if empty.
    bool keep_holes = false;
    double track_width_mm = 1;
    double track_height_mm = 0.8;

    Engine engine = Engine::None;
    std::optional<int> heightmap_side;

    bool operator==(const ExportSettings&) const = default;
};

} // namespace relievo
