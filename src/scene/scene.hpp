#pragma once

#include "scene/camera.hpp"
#include "scene/sources.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

namespace relievo {

/// The values that a setting accepts, both ends included.
struct Limits {
    double low;
    double high;
};

inline constexpr Limits kSizeLimits{.low = 0.001, .high = 1e7};
inline constexpr Limits kHeightLimits{.low = 0, .high = 1e7};
inline constexpr Limits kExaggerationLimits{.low = 0.001, .high = 1e4};
inline constexpr Limits kNumLimits{.low = 1, .high = 2048};
inline constexpr Limits kShareLimits{.low = 0, .high = 1};
inline constexpr Limits kAzimuthLimits{.low = -360, .high = 360};
inline constexpr Limits kAltitudeLimits{.low = 0, .high = 90};
inline constexpr Limits kMemoryLimits{.low = 64, .high = 65536};

inline constexpr double kDefaultHeight = 20;
inline constexpr int kDefaultNum = 20;

/// The vertical scale, held in whichever of its two forms was set last so that a change of size keeps that
/// one.
struct VerticalScale {
    enum class Form : std::uint8_t {
        Natural,      ///< True scale where it is known, otherwise kDefaultHeight.
        Height,       ///< Scene units from lowest to highest, or from black to white in a heightmap.
        Exaggeration, ///< A multiple of the natural scale.
    };
    Form form = Form::Natural;
    double value = 0;

    bool operator==(const VerticalScale&) const = default;
};

/// What places the terrain in the scene. A change reads no heights.
struct Relief {
    double size = 100; ///< The longer side, in scene units.
    VerticalScale vertical;

    bool operator==(const Relief&) const = default;
};

enum class Sampling : std::uint8_t { Bilinear, Nearest };

/// What the mesh is made from. A change rebuilds the fixed grid.
struct Meshing {
    bool automatic = true;
    int num = kDefaultNum; ///< The fixed grid has 2 * num + 1 vertices a side.
    Sampling sampling = Sampling::Bilinear;

    bool operator==(const Meshing&) const = default;
};

/// What colours the mesh. A change only redraws.
struct Look {
    double texture_opacity = 1;
    double metallic = 0;
    double smoothness = 0;
    double sun_azimuth = 315;            ///< Degrees clockwise from north.
    double sun_altitude = 45;            ///< Degrees above the horizon.
    std::optional<glm::vec3> background; ///< sRGB, 0..1. Replaces the sky.
    bool wireframe = false;
    bool colour_levels = false;

    bool operator==(const Look&) const = default;
};

enum class Quality : std::uint8_t { Draft, Normal, Best };

enum class ViewPreset : std::uint8_t { Home, Top };
using Viewpoint = std::variant<ViewPreset, Camera>;

/// Every setting, grouped by what a change invalidates.
struct Scene {
    Sources sources;
    Relief relief;
    Meshing meshing;
    Look look;
    Viewpoint viewpoint = ViewPreset::Home; ///< Where the camera starts.
    Quality quality = Quality::Normal;
    int memory_mib = 512; ///< For heights, textures and their caches.

    bool operator==(const Scene&) const = default;
};

[[nodiscard]] inline Camera resolve(const Viewpoint& viewpoint, const Box& bounds, double aspect) {
    if (const auto* camera = std::get_if<Camera>(&viewpoint)) {
        return *camera;
    }
    return std::get<ViewPreset>(viewpoint) == ViewPreset::Top ? top_view(bounds, aspect)
                                                              : home_view(bounds, aspect);
}

/// How the memory setting is shared out, in bytes.
struct MemoryBudget {
    std::size_t heights;      ///< The levels of the DEM that stay in memory.
    std::size_t image;        ///< The same for the texture.
    std::size_t file_blocks;  ///< Decoded blocks of the files.
    std::size_t patch_tiles;  ///< Mesh vertices and errors.
    std::size_t relief_tiles; ///< Slope textures.
    std::size_t drape_tiles;  ///< Colour textures.

    [[nodiscard]] static constexpr MemoryBudget of(int mib) {
        const std::size_t percent = (static_cast<std::size_t>(mib) << 20U) / 100;
        return {.heights = 35 * percent,
                .image = 17 * percent,
                .file_blocks = 6 * percent,
                .patch_tiles = 4 * percent,
                .relief_tiles = 22 * percent,
                .drape_tiles = 16 * percent};
    }
};

} // namespace relievo
