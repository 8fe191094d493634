#pragma once

#include "export/heightmap.hpp"
#include "export/print/print.hpp"
#include "export/web_page.hpp"
#include "terrain/fixed_grid.hpp"
#include "terrain/polylines.hpp"
#include "terrain/terrain.hpp"

#include <variant>

namespace relievo {

inline constexpr std::string_view kExportExtensions =
    ".glb .obj .html .htm .stl .3mf .png .r16 .raw .tif .tiff .gpkg .geojson .dxf .gpx";

/// By the extension, in any case.
[[nodiscard]] std::optional<ExportFormat> export_format(const std::filesystem::path& file);

/// Of a print, in millimetres. Unless it is set, it is as on screen, or as a name or holes need it.
[[nodiscard]] double base_of(const Scene& scene);

/// All that an export's geometry depends on.
struct ExportRequest {
    std::shared_ptr<const Dem> dem;
    ExportFormat format = ExportFormat::Glb;
    Relief relief;
    MeshSettings meshing;
    ExportSettings settings; ///< With the base decided.
    MapPoints crop;
    std::vector<std::shared_ptr<const Polylines>> tracks;
    int memory_mib = 0;
    Units units = Units::Metres; ///< Of the error in its report.
    std::optional<CutRequest> cut;
    std::optional<double> water; ///< With the next, only for a print or a web page.
    std::optional<MapPoint> flood_from;
    std::string name;   ///< On a print.
    bool splat = false; ///< Whether an engine gets the weights of a materials layer.

    [[nodiscard]] static ExportRequest of(const Terrain& terrain, const Scene& scene, ExportFormat format,
                                          std::vector<std::shared_ptr<const Polylines>> tracks);
    bool operator==(const ExportRequest&) const = default;
};

/// An export that is worked out, and not yet written.
struct Export {
    ExportFormat format = ExportFormat::Glb;
    Bounds uv_bounds;               ///< The part of the DEM.
    std::shared_ptr<const Cut> cut; ///< Or null.
    bool splat = false;
    std::variant<Mesh, WebModel, Print, Heightmaps> content;
    ReportRows report;
    std::vector<std::string> notes;

    [[nodiscard]] bool needs_colours() const;
};

[[nodiscard]] bool suits(Engine engine, ExportFormat format);

[[nodiscard]] bool suits(Product product, const std::filesystem::path& file);

/// Throws a UsageError if the settings do not suit the format.
void check_export(const Scene& scene, ExportFormat format);

[[nodiscard]] Export prepare_export(const ExportRequest& request, const Progress& progress = {});

} // namespace relievo
