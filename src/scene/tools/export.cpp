#include "scene/tools/export.hpp"

#include "scene/options/option_kinds.hpp"

namespace relievo {
namespace {

MapPoints parse_corners(Text text) {
    const auto numbers = parse_numbers(text, 4, "two corners, as X,Y,X,Y");
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

Option optional_count(Option head, Limits limits, std::optional<int> ExportSettings::* field) {
    return optional_setting(
        std::move(head), "auto", [=](Text text) { return parse_integer(text, limits); }, number_text,
        &Scene::exporting, field);
}

Option format_option() {
    using enum ExportFormat;
    return choice<ExportFormat>(
        {.key = "export-as", .value_name = "FORMAT", .is_flag = false},
        {{"glb", Glb}, {"obj", Obj}, {"stl", Stl}, {"png", Png}, {"raw", Raw}, {"geotiff", GeoTiff}},
        &Scene::exporting, &ExportSettings::format);
}

} // namespace

std::vector<Option> ExportTool::options() {
    constexpr auto kExport = &Scene::exporting;
    return grouped(
        "Export",
        {setting(
             {"crop", "X,Y,X,Y", "Two opposite corners of the part to export"},
             [](Text text) { return says(text, "none") ? MapPoints() : parse_corners(text); },
             [](const MapPoints& crop) {
                 return crop.size() == 2 ? pair_text(crop[0]) + "," + pair_text(crop[1]) : "none";
             },
             &Scene::tools, kPoints),
         format_option(),
         choice({"product", "NAME",
                 "Write data: slope, aspect, hillshade, sky-view or sun-hours to .tif, contours or marks to "
                 "a vector file"},
                choices_of(kProducts), kExport, &ExportSettings::product),
         choice(
             {"export-unit", "UNIT", "Of the heights in a GeoTIFF or in contours: m (default), ft or us-ft"},
             choices_of(kExportUnits), kExport, &ExportSettings::unit_m),
         optional_number({"max-error", "E", "Keep a mesh this close to every cell, in metres or grey"},
                         "auto", kErrorLimits, kExport, &ExportSettings::max_error),
         optional_count({"max-triangles", "N", "Stop at this many triangles"}, kTriangleLimits,
                        &ExportSettings::max_triangles),
         optional_number(
             {"base-mm", "MM", "Thickness of a print under its lowest point (default: --base-thickness)"},
             "auto", kMillimetreLimits, kExport, &ExportSettings::base_mm),
         on_or_off({"keep-holes", "", "Leave the voids inside a print open"}, kExport,
                   &ExportSettings::keep_holes),
         number({"track-width", "MM", "Width of an overlay's lines on a print"}, kMillimetreLimits, kExport,
                &ExportSettings::track_width_mm),
         number({"track-height", "MM", "How far they stand out"}, {0, kMillimetreLimits.high}, kExport,
                &ExportSettings::track_height_mm),
         choice({"engine", "NAME", "Make the heightmap for unity, unreal or godot"}, choices_of(kEngines),
                kExport, &ExportSettings::engine),
         optional_count(
             {"heightmap-size", "N", "Samples along the longer side (default: the nearest to the DEM's)"},
             kHeightmapLimits, &ExportSettings::heightmap_side)});
}

} // namespace relievo
