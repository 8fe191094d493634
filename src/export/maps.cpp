#include "export/maps.hpp"

#include "io/sets/sidecars.hpp"
#include "io/writers/band_encoder.hpp"
#include "io/writers/gdal_output.hpp"
#include "io/writers/vectors.hpp"

namespace relievo {
namespace {

/// `value_of` turns a mark into what its polygon says.
void write_mask(const std::filesystem::path& file, const CellMask& mask, Georeference place,
                const char* field, const auto& value_of, const Progress& progress) {
    place.origin = place.to_map(CellPoint(mask.rect.begin << mask.level));
    place.step *= std::ldexp(1.0, mask.level);
    place.size = mask.rect.size();
    auto values = Grid<std::uint8_t>::unfilled(place.size);
    std::ranges::transform(mask.marks.cells(), values.cells().begin(), value_of);
    write_polygons(file, place, values, field, progress);
}

} // namespace

WrittenUnit WrittenUnit::of(HeightKind kind, double unit_m) {
    if (kind != HeightKind::Measured) {
        return {};
    }
    const char* foot = unit_m == kFoot ? "ft" : "US survey foot";
    return {unit_m, unit_m == 1 ? "m" : foot};
}

Grid<float> WrittenUnit::convert(Grid<float> heights) const {
    std::ranges::for_each(heights.cells(),
                          [&](float& height) { height = static_cast<float>(height / size); });
    return heights;
}

void write_viewshed(const std::filesystem::path& file, const Viewshed& viewshed, const Georeference& place,
                    const Progress& progress) {
    const CellMask& mask = viewshed.visible;
    if (has_extension(file, kVectorExtensions)) {
        write_mask(
            file, mask, place, "observers", [&](std::uint8_t mark) { return viewshed.count_of(mark); },
            progress);
        return;
    }
    const bool alone = viewshed.observers() == 1;
    const auto fill = [&](int y, std::span<std::uint8_t> row) {
        if (alone && mask.marks.size() == place.size) {
            std::ranges::copy(mask.marks.row(y), row.begin());
            return;
        }
        for (int x = 0; x < place.size.x; ++x) {
            row[x] = static_cast<std::uint8_t>(alone ? mask.at({x, y}) : viewshed.count_of(mask.at({x, y})));
        }
    };
    write_raster_file(file, encode_band<std::uint8_t>(fill, BandFile::GeoTiff, place, progress),
                      crs_sidecar(place));
}

void write_flood(const std::filesystem::path& file, const Flood& flood, const Dem& dem, double level,
                 double unit_m, const Progress& progress) {
    if (has_extension(file, kVectorExtensions)) {
        write_mask(
            file, flood.wet, dem.georeference, "wet", [](std::uint8_t mark) { return mark != 0 ? 1 : 0; },
            progress);
        return;
    }
    const WrittenUnit unit = WrittenUnit::of(dem.kind, unit_m);
    const auto depths_of = [&](const CellRect& rect) {
        Grid<float> depths = dem.read(0, rect);
        for (int y = 0; y < depths.rows(); ++y) {
            for (int x = 0; x < depths.columns(); ++x) {
                const float depth = clamp_to_float(level) - depths(x, y);
                depths(x, y) = depth >= 0 && flood.wet.at(rect.begin + glm::ivec2(x, y)) != 0 ? depth : kVoid;
            }
        }
        return unit.convert(std::move(depths));
    };
    write_geotiff(file, dem.georeference, {"Water depth", unit.name}, depths_of, progress);
}

void write_difference(const std::filesystem::path& file, const DifferenceSetup& setup, double unit_m,
                      const Progress& progress) {
    const DifferenceGrid grid(setup);
    const WrittenUnit unit = WrittenUnit::of(setup.metric.dem().kind, unit_m);
    write_geotiff(
        file, grid.place(), {.name = "Difference", .unit = unit.name, .nodata = kVoid},
        [&](const CellRect& rect) { return unit.convert(grid.read(rect)); }, progress);
}

} // namespace relievo
