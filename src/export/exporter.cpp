#include "export/exporter.hpp"

#include "export/mesh_files.hpp"
#include "io/writers/gdal_output.hpp"
#include "mesh/ridges.hpp"
#include "terrain/heights/resample.hpp"
#include "terrain/unit_formatter.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

/// With no goal given: a mesh that other programs open with ease.
constexpr double kDefaultErrorFraction = 1e-3;
constexpr std::size_t kDefaultMaxTriangles = 500'000;
/// While they are refined, or as a Mesh.
constexpr std::size_t kBytesATriangle = 48;

class Preparer {
public:
    Preparer(const ExportRequest& request, Progress progress)
        : request_(&request), settings_(&request.settings), budget_(MemoryBudget::of(request.memory_mib)),
          progress_(std::move(progress)),
          region_(*request.dem, request.relief, request.crop, budget_.spare() / 4, progress_.part(0, 0.1)),
          result_{.format = request.format, .uv_bounds = region_.uv_bounds} {}

    Export run() && {
        if (request_->format >= ExportFormat::Png) {
            prepare_heightmap();
        } else if (request_->format == ExportFormat::Stl) {
            prepare_print();
        } else {
            prepare_mesh();
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] std::size_t max_cells() const {
        return std::min<std::size_t>(budget_.heights / sizeof(float), 1U << 30U);
    }
    [[nodiscard]] std::string_view stored_unit() const {
        return region_.part.kind == HeightKind::Measured ? " m" : " grey";
    }
    void add(std::string label, std::string value) {
        result_.report.emplace_back(std::move(label), std::move(value));
    }

    /// The DEM's size, or that of the first coarser level that fits.
    glm::ivec2 affordable_size() {
        const int level = level_within(region_.part.size, max_cells());
        if (level > 0) {
            result_.notes.push_back(
                fmt::format("Made from cells averaged {0} × {0}, to stay within the memory budget. "
                            "Any error is measured against those",
                            1 << level));
        }
        return level_size(region_.part.size, level);
    }

    /// A mesh's stated goal is held to the file's own cells, and not to any smoothing of them for the view.
    [[nodiscard]] bool own_cells() const {
        return request_->format < ExportFormat::Png && (settings_->max_error || settings_->max_triangles);
    }

    [[nodiscard]] const HeightSource& cells() const {
        return own_cells() ? *region_.part.nearest : region_.part.pyramid->source();
    }

    [[nodiscard]] Grid<float> heights_at(glm::ivec2 size) const {
        const Progress progress = progress_.part(0.1, 0.2);
        if (size == region_.part.size) {
            return read_whole(cells(), progress);
        }
        return own_cells() && area(size) > area(region_.part.size)
                   ? sample_bilinear(Pyramid(region_.part.nearest), size, progress)
                   : sample_bilinear(*region_.part.pyramid, size, progress);
    }

    [[nodiscard]] Grid<float> fixed_grid() {
        const MeshSettings& meshing = request_->meshing;
        add("Fixed grid", fmt::format("num {}", meshing.num));
        return sample_fixed_grid(region_.part, meshing.num, meshing.sampling, progress_.part(0.1, 0.6));
    }

    Tin refined(const Grid<float>& heights, const QuadMask& footprint) {
        const HeightRange range = region_.placement.range;
        const bool usual = !settings_->max_error && !settings_->max_triangles;
        const std::size_t affordable = budget_.spare() / kBytesATriangle;
        const std::size_t asked =
            settings_->max_triangles.value_or(usual ? kDefaultMaxTriangles : affordable + 1);
        // Less what the floats of the scan and of the file may round away.
        const double rounding = 3e-7 * (std::max(std::abs(range.low), std::abs(range.high)) + range.span());
        const double bound = settings_->max_error.value_or(usual ? kDefaultErrorFraction * range.span() : 0);
        const TinGoal goal{std::max({bound - rounding, bound / 2, rounding / 4}), std::min(asked, affordable),
                           request_->format == ExportFormat::Stl};
        Tin tin = triangulate(heights, footprint, goal, progress_.part(0.2, 1));
        if (tin.error > goal.max_error && asked > affordable) {
            result_.notes.emplace_back("The memory budget holds no more triangles, so the mesh stops short");
        } else if (tin.error > goal.max_error && settings_->max_error) {
            result_.notes.emplace_back("The triangles ran out before the error was met");
        }
        const Unit unit = height_unit(region_.part, request_->units);
        add("Error",
            fmt::format("{:.6g}{}", tin.error / unit.size, unit.symbol.empty() ? " grey" : unit.symbol));
        return tin;
    }

    void add_counts(std::size_t vertices, std::size_t corners) {
        if (corners == 0) {
            throw Error("Every triangle of this grid touches a void: try a larger num.");
        }
        const auto triangles = static_cast<std::int64_t>(corners / 3);
        result_.report.insert(result_.report.begin(),
                              {{"Triangles", with_thousands(triangles)},
                               {"Vertices", with_thousands(static_cast<std::int64_t>(vertices))}});
        if (request_->meshing.automatic && triangles > settings_->max_triangles.value_or(triangles)) {
            result_.notes.emplace_back("Its outline alone takes more triangles than were asked for");
        }
    }

    void prepare_mesh() {
        const Placement& placement = region_.placement;
        Mesh& mesh = result_.content.emplace<Mesh>();
        if (request_->meshing.automatic) {
            const glm::ivec2 size = affordable_size();
            const Grid<float>* resident = size == region_.part.size ? cells().resident() : nullptr;
            const Grid<float> own = resident == nullptr ? heights_at(size) : Grid<float>();
            const Grid<float>& heights = resident == nullptr ? own : *resident;
            mesh = to_mesh(refined(heights, QuadMask(heights)), placement);
        } else {
            mesh = displace(fixed_grid(), placement);
        }
        add_counts(mesh.vertices.size(), mesh.indices.size());
        add("Size", fmt::format("{:.4g} × {:.4g} × {:.4g}", placement.extent.x, placement.extent.y,
                                placement.range.span() * placement.scale));
        if (placement.true_scale) {
            const Unit unit = ground_unit(request_->units);
            add("One unit", fmt::format("{:.6g}{}", 1 / *placement.true_scale / unit.size, unit.symbol));
            add("Exaggeration", fmt::format("{:.3g}×", placement.exaggeration()));
        }
    }

    /// With cells small enough to shape a track, and the DEM's own among them.
    [[nodiscard]] glm::ivec2 fit_for_tracks(glm::ivec2 size) const {
        const glm::dvec2 wanted =
            glm::ceil(4.0 * region_.placement.cell_size(size) / settings_->track_width_mm);
        const double limit = std::sqrt(static_cast<double>(std::min<std::size_t>(max_cells(), 9'000'000)) /
                                       static_cast<double>(area(size)));
        return (size - 1) * glm::ivec2(glm::max(glm::min(wanted, limit), 1.0)) + 1;
    }

    /// Voids round the ground do not count towards a print's size.
    void enlarge_to_ground(const QuadMask& footprint, glm::ivec2 samples) {
        const CellRect ground = footprint.extent();
        if (ground.empty()) {
            throw Error("This grid misses all the ground: try a larger num.");
        }
        const glm::dvec2 size = glm::dvec2(ground.size()) * region_.placement.cell_size(samples);
        region_.enlarge(request_->relief.size / std::max(size.x, size.y));
    }

    void prepare_print() {
        const Placement& placement = region_.placement;
        const bool tracks =
            !request_->tracks.empty() && settings_->track_height_mm > 0 && placement.scale > 0;
        const bool adaptive = request_->meshing.automatic;
        const glm::ivec2 size = adaptive ? affordable_size() : glm::ivec2(2);
        Grid<float> heights = adaptive ? heights_at(tracks ? fit_for_tracks(size) : size) : fixed_grid();
        if (const std::size_t voids = count_voids(heights.cells()); voids > 0 && !settings_->keep_holes) {
            fill_enclosed_voids(heights);
            if (count_voids(heights.cells()) < voids) {
                result_.notes.emplace_back("The voids inside it are filled");
            }
        }
        const QuadMask footprint(heights);
        enlarge_to_ground(footprint, heights.size());
        if (tracks &&
            raise_lines(heights, request_->tracks, region_.uv_bounds, placement.extent,
                        {settings_->track_width_mm, settings_->track_height_mm / placement.scale})) {
            add("Track", fmt::format("{:g} mm wide, {:g} high", settings_->track_width_mm,
                                     settings_->track_height_mm));
        }
        Tin surface = adaptive ? refined(heights, footprint) : full_tin(heights, footprint);
        heights = {};
        const Solid& solid = result_.content.emplace<Solid>(
            close_solid(std::move(surface), footprint, placement, *settings_->base_mm));
        add_counts(solid.vertices.size(), solid.corners.size());
        describe_print(solid);
    }

    void describe_print(const Solid& solid) {
        const Placement& placement = region_.placement;
        Box box{solid.vertices.front(), solid.vertices.front()};
        for (const glm::dvec3 vertex : solid.vertices) {
            box = {glm::min(box.low, vertex), glm::max(box.high, vertex)};
        }
        const glm::dvec3 size = box.high - box.low;
        const double relief = placement.range.span() * placement.scale;
        add("Size", fmt::format("{:.1f} × {:.1f} × {:.1f} mm", size.x, size.y, size.z));
        add("Relief", fmt::format("{:.3g} mm, base {:.3g}", relief, *settings_->base_mm));
        if (placement.true_scale) {
            add("Map scale", "1:" + with_thousands(std::llround(1000 / *placement.true_scale)));
            add("Exaggeration", fmt::format("{:.3g}×", placement.scale / *placement.true_scale));
        }
        if (relief > 0 && relief < 0.03 * request_->relief.size) {
            const double times = 0.1 * request_->relief.size / relief;
            result_.notes.push_back(
                fmt::format("It is nearly flat. {} would give about {:.2g} mm of relief",
                            placement.true_scale
                                ? fmt::format("An exaggeration of {:.0f}",
                                              std::max(1.0, times * placement.scale / *placement.true_scale))
                                : fmt::format("{:.0f} times the height", times),
                            times * relief));
        }
    }

    void prepare_heightmap() {
        glm::ivec2 size = heightmap_size(region_, settings_->engine, settings_->heightmap_side);
        if (settings_->engine == Engine::None && !settings_->heightmap_side) {
            size = affordable_size();
        } else if (area(size) * sizeof(float) > budget_.heights + budget_.spare()) {
            throw Error(fmt::format("A heightmap of {} × {} needs a larger memory budget.", size.x, size.y));
        }
        Grid<float> heights = heights_at(size);
        if (range_of(heights.cells()).empty()) {
            throw Error("So small a heightmap would be all voids.");
        }
        const bool floats = request_->format == ExportFormat::GeoTiff;
        if (!floats && count_voids(heights.cells()) > 0) {
            heights = with_voids_filled(std::move(heights));
            result_.notes.emplace_back("Voids are filled, as this format cannot mark them");
        }
        const Heightmap& map = result_.content.emplace<Heightmap>(
            make_heightmap(std::move(heights), region_, settings_->engine));
        std::get<Heightmap>(result_.content).unit = WrittenUnit::of(region_.part.kind, settings_->unit_m);
        if (map.engine == Engine::None) {
            add("Samples", fmt::format("{} × {}", size.x, size.y));
        }
        for (auto& [label, value] : floats ? ReportRows() : import_settings(map)) {
            add(label, map.engine == Engine::None ? value.append(stored_unit()) : value);
        }
        if (const double scale = engine_scale(map); scale != 1) {
            const std::string ratio =
                scale < 1 ? fmt::format("1:{:g}", 1 / scale) : fmt::format("{:g}:1", scale);
            add("Scale", ratio);
            result_.notes.push_back(fmt::format("It is scaled {} in all directions, to fit {}'s limits",
                                                ratio, kEngines.at(static_cast<int>(map.engine)).label));
        }
        if (floats && !crs_sidecar(map.place).empty()) {
            result_.notes.emplace_back("A GeoTIFF cannot hold this CRS, so keep the .aux.xml file with it");
        }
        if (map.engine != Engine::None && !region_.placement.true_scale) {
            result_.notes.emplace_back("The true scale is unknown, so a scene unit is taken for a metre");
        }
    }

    const ExportRequest* request_;
    const ExportSettings* settings_;
    MemoryBudget budget_;
    Progress progress_;
    ExportRegion region_;
    Export result_;
};

} // namespace

std::optional<ExportFormat> export_format(const std::filesystem::path& file) {
    using enum ExportFormat;
    constexpr std::array kByExtension{Glb,     Obj,     Stl,     Png,     Raw,     Raw,
                                      GeoTiff, GeoTiff, Vectors, Vectors, Vectors, Vectors};
    const auto extensions = split(kExportExtensions, " ");
    const auto found = std::ranges::find(extensions, lower_case(file.extension()));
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
        throw UsageError(fmt::format("The name of a heightmap for {} must end in .r16{}.",
                                     kEngines.at(static_cast<int>(engine)).label,
                                     engine == Engine::Unreal ? " or .png" : " or .raw"));
    }
    if (format < ExportFormat::Png && !scene.meshing.automatic &&
        (scene.exporting.max_error || scene.exporting.max_triangles)) {
        throw UsageError(
            "A mesh is either the fixed grid (--num) or adaptive (--max-error, --max-triangles).");
    }
}

ExportRequest ExportRequest::of(const Terrain& terrain, const Scene& scene, ExportFormat format,
                                std::vector<std::shared_ptr<const Polylines>> tracks) {
    ExportRequest request{terrain.dem,       format,           scene.relief,
                          scene.meshing,     scene.exporting,  scene.tools.crop,
                          std::move(tracks), scene.memory_mib, scene.look.units};
    request.settings.base_mm =
        scene.exporting.base_mm.value_or(std::max(scene.look.base_thickness, 0.1) / 100 * scene.relief.size);
    return request;
}

bool Export::needs_colours() const {
    const auto* map = std::get_if<Heightmap>(&content);
    return std::holds_alternative<Mesh>(content) || (map != nullptr && map->engine != Engine::None);
}

Export prepare_export(const ExportRequest& request, const Progress& progress) {
    return Preparer(request, progress).run();
}

} // namespace relievo
