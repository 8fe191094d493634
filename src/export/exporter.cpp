#include "export/exporter.hpp"

#include "core/translation.hpp"
#include "export/mesh_files.hpp"
#include "export/print/prepare_print.hpp"
#include "io/writers/gdal_output.hpp"
#include "layers/bake.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

class Preparer {
public:
    Preparer(const ExportRequest& request, const Progress& progress)
        : request_(&request), settings_(&request.settings), progress_(progress),
          result_{.format = request.format, .cut = Cut::of(request.cut), .splat = request.splat},
          source_(request, result_, progress) {}

    Export run() && {
        if (request_->format >= ExportFormat::Png) {
            prepare_heightmaps();
        } else if (is_print(request_->format)) {
            prepare_print(*request_, source_, result_, progress_.part(0.8, 1));
            count_print();
        } else if (request_->format == ExportFormat::Html) {
            prepare_web_model();
        } else {
            prepare_mesh();
        }
        return std::move(result_);
    }

private:
    void add(std::string label, std::string value) {
        result_.report.emplace_back(std::move(label), std::move(value));
    }

    void add_counts(std::size_t vertices, std::size_t corners) {
        if (corners == 0) {
            throw Error(result_.cut && request_->meshing.automatic
                            ? tr("The DEM has no data within the cut.")
                            : tr("Every triangle of this grid touches a void: try a larger num."));
        }
        const auto triangles = static_cast<std::int64_t>(corners / 3);
        result_.report.insert(result_.report.begin(),
                              {{tr("Triangles"), with_thousands(triangles)},
                               {tr("Vertices"), with_thousands(static_cast<std::int64_t>(vertices))}});
        if (request_->meshing.automatic && triangles > settings_->max_triangles.value_or(triangles)) {
            result_.notes.emplace_back(
                tr("Its edges and details take it past the triangles that were asked for"));
        }
    }

    void count_print() {
        std::size_t vertices = 0;
        std::size_t corners = 0;
        for (const PrintTile& tile : std::get<Print>(result_.content).tiles) {
            for (const PrintPart& part : tile.parts) {
                vertices += part.solid.vertices.size();
                corners += part.solid.corners.size();
            }
        }
        add_counts(vertices, corners);
    }

    void prepare_mesh() {
        const Placement& placement = source_.region().placement;
        Mesh& mesh = result_.content.emplace<Mesh>();
        if (const Grid<float>* resident = source_.resident_heights()) {
            mesh = to_mesh(source_.cut_out(*resident), placement);
        } else if (request_->meshing.automatic || result_.cut) {
            mesh = to_mesh(source_.cut_out(source_.mesh_heights()), placement);
        } else {
            mesh = displace(source_.mesh_heights(), placement);
        }
        add_counts(mesh.vertices.size(), mesh.indices.size());
        const glm::dvec2 sides =
            placement.extent *
            (result_.cut ? result_.cut->uv_bounds().size() / result_.uv_bounds.size() : glm::dvec2(1));
        const auto [lowest, highest] = std::ranges::minmax(
            mesh.vertices, {}, [](const MeshVertex& vertex) { return vertex.position.y; });
        add(tr("Size"), fmt::format("{:.4g} × {:.4g} × {:.4g}", sides.x, sides.y,
                                    highest.position.y - lowest.position.y));
        if (placement.true_scale) {
            const Unit unit = ground_unit(request_->units);
            add(tr("One unit"), fmt::format("{:.6g}{}", 1 / *placement.true_scale / unit.size, unit.symbol));
            add(tr("Exaggeration"), fmt::format("{:.3g}×", placement.exaggeration()));
        }
    }

    void prepare_web_model() {
        const Grid<float>* resident = request_->water ? nullptr : source_.resident_heights();
        Grid<float> flooded = resident != nullptr ? Grid<float>() : source_.mesh_heights();
        source_.flood(flooded);
        const WebModel& model = result_.content.emplace<WebModel>(WebModel{
            source_.cut_out(resident != nullptr ? *resident : flooded), result_.uv_bounds, result_.cut});
        add_counts(model.surface.points.size(), model.surface.corners.size());
    }

    /// Over all the tiles. A GeoTIFF keeps the DEM's own cells, where other tiles must all be of `size`.
    glm::ivec2 tiled_samples(glm::ivec2 size) {
        const glm::ivec2 cells = source_.region().part.size;
        const glm::ivec2 all = settings_->tiles * (size - 1) + 1;
        if (settings_->engine != Engine::None || settings_->heightmap_side || all == cells) {
            return all;
        }
        if (request_->format == ExportFormat::GeoTiff &&
            glm::all(glm::greaterThan(cells, settings_->tiles))) {
            uneven_ = true;
            add(tr("Samples"), tr("up to {} × {}", size.x, size.y));
            return cells;
        }
        result_.notes.push_back(
            tr("It is resampled to {} × {}, so that the tiles are of one size", all.x, all.y));
        return all;
    }

    void prepare_heightmaps() {
        const ExportRegion& region = source_.region();
        const MemoryBudget& budget = source_.budget();
        const bool tiled = settings_->tiles != glm::ivec2(1);
        glm::ivec2 size =
            heightmap_size(region, settings_->engine, settings_->heightmap_side, settings_->tiles);
        if (settings_->engine == Engine::None && !settings_->heightmap_side && !tiled) {
            size = source_.affordable_size();
        } else if (area(size) * sizeof(float) > budget.heights + budget.spare()) {
            throw Error(tr("A heightmap of {} × {} needs a larger memory budget.", size.x, size.y));
        }
        Heightmaps& maps = result_.content.emplace<Heightmaps>();
        bool filled = request_->format != ExportFormat::GeoTiff;
        if (tiled) {
            filled &= region.part.pyramid->stats().valid_fraction < 1;
            maps = tile_heightmap(region, *settings_, tiled_samples(size), filled, budget.spare() / 4,
                                  progress_.part(0.1, 1));
        } else {
            Grid<float> heights = source_.heights_at(size);
            const HeightRange found = range_of(heights.cells());
            if (found.empty()) {
                throw Error(tr("So small a heightmap would be all voids."));
            }
            filled &= count_voids(heights.cells()) > 0;
            maps.first = std::make_shared<Heightmap>(
                make_heightmap(filled ? with_voids_filled(std::move(heights)) : std::move(heights), found,
                               region, *settings_));
        }
        if (filled) {
            result_.notes.emplace_back(tr("Voids are filled, as this format cannot mark them"));
        }
        describe_heightmaps(maps);
    }

    void describe_heightmaps(const Heightmaps& maps) {
        const Heightmap& map = *maps.first;
        const ExportRegion& region = source_.region();
        const bool floats = request_->format == ExportFormat::GeoTiff;
        if (maps.make) {
            add(tr("Tiles"), tr("{} × {}, y0 in the north", maps.count.x, maps.count.y));
        }
        if (maps.make && map.engine != Engine::None) {
            const glm::dvec2 step =
                map.extent * engine_scale(map) * (map.engine == Engine::Unreal ? 100.0 : 1.0);
            add(tr("Tile step"), fmt::format("{:.7g}, {:.7g}", step.x, step.y));
        }
        if (map.engine == Engine::None && !uneven_) {
            add(tr("Samples"), fmt::format("{} × {}", map.heights.columns(), map.heights.rows()));
        }
        const char* stored_unit = region.part.kind == HeightKind::Measured ? " m" : tr(" grey");
        for (auto& [label, value] : floats ? ReportRows() : import_settings(map)) {
            add(label, map.engine == Engine::None ? value.append(stored_unit) : value);
        }
        if (const double scale = engine_scale(map); scale != 1) {
            const std::string ratio =
                scale < 1 ? fmt::format("1:{:g}", 1 / scale) : fmt::format("{:g}:1", scale);
            add(tr("Scale"), ratio);
            result_.notes.push_back(tr("It is scaled {} in all directions, to fit {}'s limits", ratio,
                                       kEngines.at(static_cast<int>(map.engine)).label));
        }
        if (floats && !crs_sidecar(map.place).empty()) {
            result_.notes.emplace_back(
                tr("A GeoTIFF cannot hold this CRS, so keep the .aux.xml file with it"));
        }
        if (map.engine != Engine::None && !region.placement.true_scale) {
            result_.notes.emplace_back(tr("The true scale is unknown, so a scene unit is taken for a metre"));
        }
    }

    const ExportRequest* request_;
    const ExportSettings* settings_;
    Progress progress_;
    bool uneven_ = false; ///< Whether tiles differ in size.
    Export result_;
    SurfaceSource source_;
};

} // namespace

std::optional<ExportFormat> export_format(const std::filesystem::path& file) {
    using enum ExportFormat;
    constexpr std::array kByExtension{Glb, Obj,     Html,    Html,    Stl,     ThreeMf, Png,    Raw,
                                      Raw, GeoTiff, GeoTiff, Vectors, Vectors, Vectors, Vectors};
    const auto extensions = split(kExportExtensions, " ");
    const auto found = std::ranges::find(extensions, lower_case(file.extension().string()));
    return found == extensions.end() ? std::nullopt
                                     : std::optional(kByExtension.at(found - extensions.begin()));
}

bool suits(Engine engine, ExportFormat format) {
    return engine == Engine::None || format == ExportFormat::Raw ||
           (engine == Engine::Unreal && format == ExportFormat::Png);
}

bool suits(Product product, const std::filesystem::path& file) {
    return product == Product::Terrain ? export_format(file) != ExportFormat::Vectors
                                       : has_extension(file, target_of({.product = product}).extensions);
}

void check_export(const Scene& scene, ExportFormat format) {
    if (const Engine engine = scene.exporting.engine; !suits(engine, format)) {
        throw UsageError(tr("The name of a heightmap for {} must end in .r16 or {}.",
                            kEngines.at(static_cast<int>(engine)).label,
                            engine == Engine::Unreal ? ".png" : ".raw"));
    }
    if (format < ExportFormat::Png && !scene.meshing.automatic &&
        (scene.exporting.max_error || scene.exporting.max_triangles)) {
        throw UsageError(
            tr("A mesh is either the fixed grid (--num) or adaptive (--max-error, --max-triangles)."));
    }
}

double base_of(const Scene& scene) {
    const ExportSettings& settings = scene.exporting;
    const bool named = !trimmed(scene.text.title).empty() && settings.name_on == NamePlace::Wall;
    const bool jointed =
        settings.joints != Joints::None && (settings.bed_mm || settings.tiles != glm::ivec2(1));
    return settings.base_mm.value_or(
        std::max({std::max(scene.look.base_thickness, 0.1) / 100 * scene.relief.size,
                  named ? std::clamp(0.08 * scene.relief.size, 6.0, 14.0) : 0,
                  jointed ? settings.joint_hole().x + 3 : 0}));
}

ExportRequest ExportRequest::of(const Terrain& terrain, const Scene& scene, ExportFormat format,
                                std::vector<std::shared_ptr<const Polylines>> tracks) {
    ExportRequest request{terrain.dem,       format,           scene.relief,
                          scene.meshing,     scene.exporting,  scene.tools.crop,
                          std::move(tracks), scene.memory_mib, scene.look.units};
    request.cut = CutRequest::of(terrain, scene);
    if (is_print(format) || format == ExportFormat::Html) {
        request.water = scene.look.water_level;
        request.flood_from = scene.tools.flood_from;
    }
    request.name =
        is_print(format) && scene.exporting.name_on != NamePlace::None ? trimmed(scene.text.title) : "";
    request.splat = scene.exporting.engine != Engine::None && find_materials(scene.layers) != nullptr;
    request.settings.base_mm = base_of(scene);
    return request;
}

bool Export::needs_colours() const {
    const auto* maps = std::get_if<Heightmaps>(&content);
    return maps != nullptr ? maps->first->engine != Engine::None : !is_print(format);
}

Export prepare_export(const ExportRequest& request, const Progress& progress) {
    return Preparer(request, progress).run();
}

} // namespace relievo
