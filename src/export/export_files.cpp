// The second half of exporter.hpp: which files an export makes, and writing them.
#include "export/exporter.hpp"
#include "export/mesh_files.hpp"
#include "io/encoders.hpp"
#include "io/sets/sidecars.hpp"
#include "io/writers/geotiff.hpp"

#include <fmt/format.h>

#include <list>

namespace relievo {
namespace {

void write_heightmap(const Heightmap& map, ExportFormat format, OutputFile& output,
                     const Progress& progress) {
    if (format == ExportFormat::Png) {
        output.write(
            encode_band<std::uint16_t>([&](int y, std::span<std::uint16_t> row) { fill_levels(map, y, row); },
                                       PictureFormat::Png, map.place, progress));
    } else {
        std::vector<std::uint16_t> row(map.heights.columns());
        for (int y = 0; y < map.heights.rows(); ++y) {
            fill_levels(map, y, row);
            output.write_raw(row);
        }
    }
}

} // namespace

Paths export_files(ExportFormat format, Engine engine, const std::filesystem::path& file) {
    std::string stem = file.stem();
    const auto beside = [&](const char* ending) { return file.parent_path() / (stem + ending); };
    if (format == ExportFormat::Obj) {
        // OBJ has no way to quote a name.
        std::ranges::replace_if(stem, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
        return {file, beside(".mtl"), beside("-texture.png")};
    }
    Paths files{file};
    if (format == ExportFormat::Raw) {
        files.emplace_back(file.string() + ".hdr");
    }
    if (engine != Engine::None) {
        files.insert(files.end(), {beside("-texture.png"), beside("-normal.png"), beside("-import.txt")});
    }
    return files;
}

void write_export(const Export& prepared, const Image& colours, const Look& look, const std::string& credit,
                  const std::filesystem::path& file, const Progress& progress) {
    const auto* map = std::get_if<Heightmap>(&prepared.content);
    if (prepared.format == ExportFormat::GeoTiff) {
        // With no georeferencing, metres go unsaid as they came. With it, a CRS in feet would suggest feet.
        const bool unsaid = !map->place.located && map->unit.size == 1;
        write_geotiff(
            file, map->place, {.unit = unsaid ? "" : map->unit.name, .nodata = kVoid},
            [&](const CellRect& rect) { return map->unit.convert(map->heights.crop(rect)); }, progress);
        return;
    }
    const Paths files = export_files(prepared.format, map != nullptr ? map->engine : Engine::None, file);
    std::list<OutputFile> outputs;
    const auto next = [&]() -> OutputFile& {
        const std::filesystem::path& name = files.at(outputs.size());
        return outputs.emplace_back(name, stale_sidecars(name));
    };
    const auto png = [&](const Image& image, double from, double to) {
        return encode_picture(image, PictureFormat::Png, false, {.credit = credit}, progress.part(from, to));
    };

    if (prepared.format == ExportFormat::Glb) {
        write_glb(std::get<Mesh>(prepared.content), look, png(colours, 0, 0.7), credit, next());
    } else if (prepared.format == ExportFormat::Obj) {
        write_obj(std::get<Mesh>(prepared.content), files[1].filename().string(), credit, next(),
                  progress.part(0, 0.6));
        next().write(material_for_obj(look, files[2].filename().string()));
        next().write(png(colours, 0.6, 1));
    } else if (map == nullptr) {
        write_stl(std::get<Solid>(prepared.content), credit, next(), progress);
    } else {
        write_heightmap(*map, prepared.format, next(),
                        progress.part(0, map->engine == Engine::None ? 1 : 0.3));
        if (prepared.format == ExportFormat::Raw) {
            next().write(envi_header(*map));
        }
        if (map->engine != Engine::None) {
            next().write(png(colours, 0.3, 0.6));
            next().write(png(normal_map(*map), 0.6, 1));
            next().write(as_table(prepared.report) + (credit.empty() ? "" : as_table({{"Credit", credit}})));
        }
    }
    commit_all(outputs, progress);
}

} // namespace relievo
