#pragma once

#include "scene/camera.hpp"
#include "scene/comparison.hpp"
#include "scene/export_settings.hpp"
#include "scene/layers/layer.hpp"
#include "scene/limits.hpp"
#include "scene/look.hpp"
#include "scene/picture_settings.hpp"
#include "scene/sources.hpp"
#include "scene/tools/tool_inputs.hpp"

#include <cstdint>
#include <variant>

namespace relievo {

inline constexpr double kDefaultHeight = 20;
inline constexpr int kDefaultNum = 20;

/// The vertical scale, held in whichever of its two forms was set last so that a change of size keeps that
/// one.
struct VerticalScale {
    enum class Form : std::uint8_t {
        Natural,      ///< True scale where it is known, otherwise kDefaultHeight.
        Height,       ///< Scene units from lowest to highest, or from black to white in a heightmap.
        Exaggeration, ///< A multiple of the natural scale.
        Auto,         ///< The multiple at which this DEM reads well.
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
struct MeshSettings {
    bool automatic = true;
    int num = kDefaultNum; ///< The fixed grid has 2 * num + 1 vertices a side.
    Sampling sampling = Sampling::Bilinear;

    bool operator==(const MeshSettings&) const = default;
};

enum class Quality : std::uint8_t { Draft, Normal, Best };

enum class ViewPreset : std::uint8_t { Home, Top };
using Viewpoint = std::variant<ViewPreset, Camera>;

struct NamedView {
    std::string name;
    Viewpoint viewpoint;
    std::optional<double> seconds; ///< How long a flight takes to get here from the one before.
    double hold = 0;               ///< How many seconds it then stays.

    bool operator==(const NamedView&) const = default;
};

/// Every setting, grouped by what a change invalidates.
struct Scene {
    DemInput dem;
    Layers layers = default_layers();
    DemInput other_dem; ///< To compare with. It has no files if there is none.
    Comparison comparison;
    Relief relief;
    MeshSettings meshing;
    Look look;
    Viewpoint viewpoint = ViewPreset::Home; ///< Where the camera starts.
    Projection projection;
    std::vector<NamedView> viewpoints;
    MapText text;
    PictureSettings picture;
    ToolInputs tools;
    ExportSettings exporting;
    Quality quality = Quality::Normal;
    int memory_mib = 512; ///< For heights, images and their caches.

    bool operator==(const Scene&) const = default;
};

/// How long a flight lasts: longer than `asked` if its viewpoints' own times need more, and less if every leg
/// has one.
[[nodiscard]] double flight_seconds(const std::vector<NamedView>& views, double asked);

/// How long the scene's flight or turntable lasts.
[[nodiscard]] double tour_seconds(const Scene& scene);

/// The seconds of a flight that its viewpoints fix: their holds, and the legs that have a time.
[[nodiscard]] double fixed_seconds(const std::vector<NamedView>& viewpoints);

} // namespace relievo
