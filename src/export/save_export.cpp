#include "export/save_export.hpp"

#include "core/translation.hpp"
#include "export/mesh_files.hpp"
#include "export/print/three_mf.hpp"
#include "io/sets/sidecars.hpp"
#include "io/writers/band_encoder.hpp"
#include "io/writers/geotiff.hpp"
#include "io/writers/picture_encoder.hpp"
#include "layers/bake.hpp"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace relievo {
namespace {

namespace fs = std::filesystem;

constexpr std::array kWeightEndings{"-soil.png", "-scree.png", "-rock.png", "-snow.png"};

fs::path beside(const fs::path& file, std::string_view ending) {
    return file.parent_path() / file.stem().concat(ending);
}

fs::path tile_file(const fs::path& file, glm::ivec2 tile, glm::ivec2 count) {
    return count == glm::ivec2(1)
               ? file
               : beside(file, fmt::format("_x{}_y{}{}", tile.x, tile.y, file.extension().string()));
}

Paths obj_files(const fs::path& file) {
    std::string stem = file.stem().string(); // OBJ has no way to quote a name.
    std::ranges::replace_if(stem, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    return {file, file.parent_path() / (stem + ".mtl"), file.parent_path() / (stem + "-texture.png")};
}

/// What decides the files of some heightmaps.
struct HeightmapSet {
    ExportFormat format;
    Engine engine;
    glm::ivec2 count;
    bool cut;
    bool splat;
};

/// In the order that they are written.
Paths heightmap_files(const HeightmapSet& set, const fs::path& name) {
    Paths files;
    for (const CellRect& tile : blocks_of(full_rect(set.count), {1, 1})) {
        const fs::path file = tile_file(name, tile.begin, set.count);
        files.push_back(file);
        if (set.format == ExportFormat::Raw) {
            files.emplace_back(file.string() + ".hdr");
        }
        if (set.cut && set.format != ExportFormat::GeoTiff) {
            files.push_back(beside(file, "-mask.png"));
        }
        if (set.engine != Engine::None) {
            files.insert(files.end(), {beside(file, "-texture.png"), beside(file, "-normal.png")});
        }
        if (set.splat && set.engine == Engine::Unreal) { // It imports a grey picture for each layer.
            std::ranges::transform(kWeightEndings, std::back_inserter(files),
                                   [&](const char* ending) { return beside(file, ending); });
        } else if (set.splat) {
            files.push_back(beside(file, "-splat.png"));
        }
    }
    files.insert(files.end(), set.engine != Engine::None ? 1 : 0, beside(name, "-import.txt"));
    return files;
}

/// Those on disk that an export under the name `file` has written, in order.
Paths tiles_and_masks_of(const fs::path& file) {
    const std::regex tile(R"(_x\d+_y\d+)");
    const std::string stem = file.stem().string();
    Paths found;
    for (const fs::path& other : list_folder(absolute_path(file).parent_path())) {
        const std::string name = other.filename().string();
        if (!name.starts_with(stem)) {
            continue;
        }
        const std::string ending = name.substr(stem.size());
        const std::string untiled =
            std::regex_replace(ending, tile, "", std::regex_constants::format_first_only);
        if ((untiled != ending && untiled == file.extension().string()) ||
            (untiled == "-mask.png" && has_extension(file, ".png .r16 .raw"))) {
            found.push_back(file.parent_path() / name);
        }
    }
    std::ranges::sort(found);
    return found;
}

class ExportWriter {
public:
    ExportWriter(const Export& prepared, const Terrain& terrain, const Scene& scene, const WebGround& ground,
                 const fs::path& file, Progress progress)
        : prepared_(&prepared), terrain_(&terrain), scene_(&scene), ground_(&ground),
          files_(export_files(prepared, file)),
          credit_(scene.text.credit_with(terrain.credit(prepared.needs_colours() ? scene.layers : Layers()))),
          progress_(std::move(progress)) {}

    void run() && {
        std::visit([&](const auto& content) { write(content); }, prepared_->content);
        commit_all(outputs_, progress_);
    }

private:
    /// It closes the last, as there may be thousands.
    OutputFile& next() {
        if (!outputs_.empty()) {
            outputs_.back().finish();
        }
        const fs::path& name = files_.at(written_++);
        return outputs_.emplace_back(name, stale_sidecars(name));
    }

    [[nodiscard]] std::string png(const Image& image, const Progress& progress, bool alpha = false) const {
        return encode_picture(image, png_encoder, {.alpha = alpha, .credit = credit_}, progress);
    }

    void write(const Mesh& mesh) {
        const std::string texture =
            png(bake_colours(*terrain_, *scene_, prepared_->uv_bounds, {}, progress_.part(0, 0.3)),
                progress_.part(0.3, 0.6));
        if (prepared_->format == ExportFormat::Glb) {
            write_glb(mesh, scene_->look, texture, credit_, next());
            return;
        }
        write_obj(mesh, files_[1].filename().string(), first_line(credit_, credit_.size()), next(),
                  progress_.part(0.6, 1));
        next().write(material_for_obj(scene_->look, files_[2].filename().string()));
        next().write(texture);
    }

    void write(const WebModel& model) {
        next().write(web_page(model, *ground_, *terrain_, *scene_, credit_, progress_));
    }

    void write(const Print& print) {
        const auto count = static_cast<double>(print.tiles.size());
        for (double done = 0; const PrintTile& tile : print.tiles) {
            const Progress progress = progress_.part(done / count, (done + 1) / count);
            if (prepared_->format == ExportFormat::Stl) {
                write_stl(tile.parts.front().solid, credit_, next(), progress);
            } else {
                write_3mf(tile, scene_->text.title, credit_, next(), progress);
            }
            ++done;
        }
    }

    void write(const Heightmaps& maps) {
        const auto count = static_cast<double>(area(maps.count));
        for (double done = 0; const CellRect& tile : blocks_of(full_rect(maps.count), {1, 1})) {
            const Progress progress = progress_.part(done / count, (done + 1) / count);
            if (done++ == 0) {
                write_tile(*maps.first, progress);
            } else {
                write_tile(maps.make(tile.begin, progress.silent()), progress);
            }
        }
        if (maps.first->engine != Engine::None) {
            next().write(as_table(prepared_->report) +
                         (credit_.empty() ? "" : as_table({{tr("Credit"), credit_}})));
        }
    }

    void write_tile(const Heightmap& map, const Progress& progress) {
        const glm::ivec2 size = map.heights.size();
        const glm::dvec2 last(terrain_->dem->size - 1);
        const SampleGrid samples{map.uv_bounds.low * last, map.uv_bounds.size() * last / glm::dvec2(size - 1),
                                 size};
        const Polygon outline = prepared_->cut ? prepared_->cut->inclusive_outline() : Polygon();
        if (prepared_->format == ExportFormat::GeoTiff) {
            // With no georeferencing, metres go unsaid as they came. With it, a CRS in feet would suggest
            // feet.
            const bool unsaid = !map.place.located && map.unit.size == 1;
            const auto values_of = [&](const CellRect& rect) {
                Grid<float> heights = map.unit.convert(map.heights.crop(rect));
                clear_outside(outline, samples.part(rect), heights);
                return heights;
            };
            add_geotiff(outputs_, files_.at(written_++), map.place,
                        {.unit = unsaid ? "" : map.unit.name, .nodata = kVoid}, values_of, progress);
            outputs_.back().finish();
            return;
        }
        write_levels(map, progress.part(0, map.engine == Engine::None ? 1 : 0.3));
        if (prepared_->cut) {
            const Grid<std::uint8_t> mask = rasterize(outline, samples);
            write_grey(size, [&](glm::ivec2 at) { return mask[at]; });
        }
        if (map.engine != Engine::None) {
            write_colours(map, progress.part(0.3, 1));
        }
    }

    void write_levels(const Heightmap& map, const Progress& progress) {
        if (prepared_->format == ExportFormat::Png) {
            next().write(encode_band<std::uint16_t>(
                [&](int y, std::span<std::uint16_t> row) { fill_levels(map, y, row); }, BandFile::Png,
                map.place, progress));
            return;
        }
        OutputFile& output = next();
        std::vector<std::uint16_t> row(map.heights.columns());
        for (int y = 0; y < map.heights.rows(); ++y) {
            fill_levels(map, y, row);
            output.write_raw(row);
        }
        next().write(envi_header(map));
    }

    void write_grey(glm::ivec2 size, const auto& value_at) {
        const auto fill = [&](int y, std::span<std::uint8_t> row) {
            for (int x = 0; x < size.x; ++x) {
                row[x] = value_at({x, y});
            }
        };
        next().write(encode_band<std::uint8_t>(fill, BandFile::Png, {.size = size}, progress_.silent()));
    }

    void write_colours(const Heightmap& map, const Progress& progress) {
        // Weights have a texel for each vertex. So have Terrain3D's colours: it refuses a map of any other
        // size.
        const glm::ivec2 size = map.heights.size();
        const Bounds on_vertices = map.uv_bounds.grown(map.uv_bounds.size() / glm::dvec2(size - 1) / 2.0);
        const bool godot = map.engine == Engine::Godot;
        next().write(png(bake_colours(*terrain_, *scene_, godot ? on_vertices : map.uv_bounds,
                                      godot ? std::optional(size) : std::nullopt, progress.part(0, 0.3)),
                         progress.part(0.3, 0.6)));
        next().write(png(map.normals.empty() ? normal_map(map) : map.normals, progress.part(0.6, 1)));
        if (!prepared_->splat) {
            return;
        }
        const Image weights =
            bake_weights(*terrain_, *find_materials(scene_->layers), on_vertices, size, progress.silent());
        if (map.engine != Engine::Unreal) {
            next().write(png(weights, progress.silent(), true));
        }
        for (int channel = 0; map.engine == Engine::Unreal && channel < 4; ++channel) {
            write_grey(size, [&](glm::ivec2 at) { return weights[at][channel]; });
        }
    }

    const Export* prepared_;
    const Terrain* terrain_;
    const Scene* scene_;
    const WebGround* ground_;
    Paths files_;
    std::string credit_;
    Progress progress_;
    std::list<OutputFile> outputs_;
    std::size_t written_ = 0; ///< Of `files_`.
};

} // namespace

Paths export_files(const Export& prepared, const fs::path& file) {
    Paths files;
    if (const auto* print = std::get_if<Print>(&prepared.content)) {
        std::ranges::transform(print->tiles, std::back_inserter(files), [&](const PrintTile& tile) {
            return tile_file(file, tile.index, print->count);
        });
    } else if (const auto* maps = std::get_if<Heightmaps>(&prepared.content)) {
        files = heightmap_files(
            {prepared.format, maps->first->engine, maps->count, prepared.cut != nullptr, prepared.splat},
            file);
    } else {
        files = prepared.format == ExportFormat::Obj ? obj_files(file) : Paths{file};
    }
    return files;
}

Paths likely_files(const ExportRequest& request, const fs::path& file) {
    const ExportSettings& settings = request.settings;
    if (request.format >= ExportFormat::Png) {
        return heightmap_files(
            {request.format, settings.engine, settings.tiles, request.cut.has_value(), request.splat}, file);
    }
    Paths files = request.format == ExportFormat::Obj ? obj_files(file) : Paths{file};
    if (is_print(request.format) && (settings.bed_mm || settings.tiles != glm::ivec2(1))) {
        std::ranges::move(tiles_and_masks_of(file), std::back_inserter(files));
    }
    return files;
}

std::string leftovers_note(const Paths& written, const fs::path& file, const Paths& inputs) {
    const std::set<fs::path> fresh(written.begin(), written.end());
    std::set<fs::path> read;
    std::ranges::transform(inputs, std::inserter(read, read.end()), canonical_path);
    for (const fs::path& found : tiles_and_masks_of(file)) {
        if (const fs::path real = canonical_path(found);
            !fresh.contains(found) && !read.contains(real) && !read.contains(real.parent_path())) {
            return tr("Files of an earlier export are still there, such as {}", found.filename().string());
        }
    }
    return "";
}

void save_export(const Export& prepared, const Terrain& terrain, const Scene& scene, const WebGround& ground,
                 const fs::path& file, const Progress& progress) {
    ExportWriter(prepared, terrain, scene, ground, file, progress).run();
}

} // namespace relievo
