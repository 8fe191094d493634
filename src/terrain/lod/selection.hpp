#pragma once

#include "scene/camera.hpp"
#include "scene/view_state.hpp"
#include "terrain/lod/drape_layout.hpp"
#include "terrain/lod/patch_tile.hpp"
#include "terrain/lod/texture_tiles.hpp"
#include "terrain/lod/tile_key.hpp"
#include "terrain/placement.hpp"

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace relievo {

/// How closely a frame must follow the data.
struct LodSettings {
    double error_px = 2;   ///< Height error on screen. 0 draws every cell.
    double texel_px = 1.5; ///< Size of a texel on screen.

    bool shadows = false;      ///< Whether each relief tile needs a SunTile.
    double sky_coarsening = 0; ///< How much larger the texels of a SkyTile may be. 0 for none.
    /// Grows finer patches out of their parents as the camera nears, so that they do not pop in. It takes
    /// half as many triangles again.
    bool morph = false;
    /// Selection stops short, at the coarsest patches, once it holds this many triangles.
    std::size_t max_triangles = std::numeric_limits<std::size_t>::max();

    bool operator==(const LodSettings&) const = default;
};

/// What there is to select from.
struct LodSource {
    glm::ivec2 cells{2};
    Placement placement;
    DrapeLayout drape;
    /// The tile if it is loaded, else null. The root's always is.
    std::function<const PatchTile*(const TileKey&)> find_tile;
    /// That of the relief tile which is drawn for a key, or null if it has no voids.
    std::function<const std::vector<Edge>*(const TileKey&)> find_outline;
    /// The y of the base's underside and of the water. Each is drawn with the patches above or below it.
    std::optional<double> floor;
    std::optional<double> water;

    /// All that is drawn with a patch whose ground lies in `box`.
    [[nodiscard]] Box extruded(Box box) const;
};

inline constexpr int kNoPatch = -1;

/// A node of the selected quadtree. Leaves are drawn.
struct Patch {
    TileKey key;
    int parent = kNoPatch;
    bool leaf = true;
    /// kNoPatch for a child that is out of view, off the DEM or all void.
    std::array<int, 4> children{kNoPatch, kNoPatch, kNoPatch, kNoPatch};
    /// Null if the patch only subdivides its parent's surface.
    const PatchTile* tile = nullptr;
    /// How far its vertices have moved from the parent's surface (0) to their own heights (1).
    float morph = 1;
    Box box;
    double distance = 0;
    double error_px = 0; ///< Of its own heights, and never more than its parent's.
    TileKey relief;      ///< The texture tiles that it should be shaded from.
    TileKey drape;
    TileKey sky;
};

struct Selection {
    /// Neighbouring leaves differ by at most this many levels, so a leaf's corners are its neighbours'
    /// vertices.
    static constexpr int kMaxLevelsApart = kPatchShift;

    std::vector<Patch>
        patches; ///< The root first, and parents before their children. Empty if none is in view.
    std::vector<TileRequest> patch_tiles; ///< Every tile that the view uses or waits for, ancestors included.
    std::vector<TileRequest> relief_tiles;
    std::vector<TileRequest> drape_tiles;
    std::vector<TileRequest> sky_tiles;
    std::size_t triangles = 0;
    bool stopped_short = false; ///< See LodSettings::max_triangles.

    /// The patch `step` squares from patch `from`, or the coarser leaf that covers that square, or kNoPatch.
    [[nodiscard]] int neighbour(int from, glm::ivec2 step) const;

    /// The largest height error of any leaf, in pixels.
    [[nodiscard]] double error_px() const;
};

/// The square that holds the whole DEM.
[[nodiscard]] TileKey root_key(glm::ivec2 cells);

/// Chooses leaves that cover the visible ground exactly once, within `detail` as far as the loaded tiles
/// allow. A pure function. The result points into the tiles, so it is good only until one is evicted.
[[nodiscard]] Selection select(const LodSource& data, const ViewState& view, const LodSettings& detail);

} // namespace relievo
