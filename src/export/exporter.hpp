#pragma once

#include "export/heightmap.hpp"
#include "mesh/solid.hpp"
#include "terrain/fixed_grid.hpp"
#include "terrain/polylines.hpp"
#include "terrain/terrain.hpp"

#include <variant>

namespace relievo {

inline constexpr std::string_view kExportExtensions =
    ".glb .obj .stl .png .r16 .raw .tif .tiff .gpkg .geojson .dxf .gpx";

/// By the extension, in any case.
[[nodiscard]] std::optional<ExportFormat> export_format(const std::filesystem::path& file);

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

    [[nodiscard]] static ExportRequest of(const Terrain& terrain, const Scene& scene, ExportFormat format,
                                          std::vector<std::shared_ptr<const Polylines>> tracks);
    bool operator==(const ExportRequest&) const = default;
};

/// An export that is worked out, and not yet written.
struct Export {
    ExportFormat format = ExportFormat::Glb;
    Bounds uv_bounds; ///< The part of the DEM.
    std::variant<Mesh, Solid, Heightmap> content;
    ReportRows report;
    std::vector<std::string> notes;

    [[nodiscard]] bool needs_colours() const;
};

[[nodiscard]] bool suits(Engine engine, ExportFormat format);

[[nodiscard]] bool suits(Product product, const std::filesystem::path& file);

/// Throws a UsageError if the settings do not suit the format.
void check_export(const Scene& scene, ExportFormat format);

[[nodiscard]] Export prepare_export(const ExportRequest& request, const Progress& progress = {});

/// `file`, and then those that go with it.
[[nodiscard]] Paths export_files(ExportFormat format, Engine engine, const std::filesystem::path& file);

/// Writes all of them or none. `colours` covers the export from edge to edge, if it needs them.
void write_export(const Export& prepared, const Image& colours, const Look& look, const std::string& credit,
                  const std::filesystem::path& file, const Progress& progress = {});

} // namespace relievo
