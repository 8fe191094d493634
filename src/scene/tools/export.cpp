#include "scene/tools/export.hpp"

#include "scene/options/option_kinds.hpp"

#include <regex>

namespace relievo {
namespace {

MapPoints parse_corners(Text text) {
    const auto numbers = parse_numbers(text, 4, tr("two corners, as X,Y,X,Y"));
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

Option optional_count(Option head, Limits limits, std::optional<int> ExportSettings::* field) {
    return optional_setting(
        std::move(head), "auto", [=](Text text) { return parse_integer(text, limits); }, number_text,
        &Scene::exporting, field);
}

bool is_list_of_numbers(Text text) {
    return text.find(',') != Text::npos && text.find_first_not_of("0123456789+-.eE,; ") == Text::npos;
}

void set_cut_text(Scene& scene, Text text) {
    ExportTool& tool = scene.tools;
    if (is_cut_file(text)) {
        tool.set_cut(CutShape::File);
        tool.cut_file = {input_path(text)};
    } else if (is_list_of_numbers(text)) {
        tool.set_cut(CutShape::Drawn);
        tool.cut_corners = parse_path(text);
        if (tool.cut_corners.size() < 3) {
            throw expected(tr("three corners or more"), text);
        }
    } else {
        const auto* named =
            std::ranges::find_if(kCutShapes, [&](const auto& shape) { return says(text, shape.key); });
        tool.set_cut(named != kCutShapes.end()
                         ? named->value
                         : throw expected(tr("none, circle, hexagon, a file of polygons, or corners"), text));
    }
}

std::vector<std::string> cut_text(const Scene& scene) {
    const ExportTool& tool = scene.tools;
    if (tool.cut == CutShape::File) {
        return {tool.cut_file.empty() ? "none" : input_text(tool.cut_file.front())};
    }
    if (tool.cut == CutShape::Drawn) {
        const auto corners = std::ssize(tool.cut_corners) - std::ranges::count(tool.cut_corners, kPathBreak);
        return {path_text(corners < 3 ? MapPoints() : tool.cut_corners)};
    }
    return {name_of(tool.cut, choices_of(kCutShapes))};
}

double parse_map_scale(Text text) {
    const auto scale = map_scale_in(text);
    return scale ? *scale : throw expected(tr("a scale such as 1:50000"), text);
}

std::vector<Option> print_options() {
    constexpr auto kExport = &Scene::exporting;
    constexpr Limits kFromZero{0, kMillimetreLimits.high};
    return {
        optional_number(
            {"base-mm", "MM", tr("Thickness of a print under its lowest point (default: --base-thickness)")},
            "auto", kMillimetreLimits, kExport, &ExportSettings::base_mm),
        optional_setting({"scale", "N", tr("Make a print at 1:N, in place of --size")}, "auto",
                         parse_map_scale, number_text, kExport, &ExportSettings::map_scale),
        optional_number(
            {"datum", "M", tr("Elevation of the top of a print's base (default: its lowest point)")}, "auto",
            kLevelLimits, kExport, &ExportSettings::datum),
        optional_setting(
            {.key = "bed",
             .value_name = "WxH",
             .help = tr("Part a print into as few tiles as fit a bed of these millimetres"),
             .excludes = "tiles"},
            "none", [](Text text) { return parse_sides(text, kSheetLimits, "220x220"); }, sides_text, kExport,
            &ExportSettings::bed_mm),
        choice({"joints", "KIND", tr("Holes in the seams between tiles: pins, magnets or none (default)")},
               choices_of(kJoints), kExport, &ExportSettings::joints),
        optional_setting(
            {"joint-size", "DxD", tr("Their diameter and depth in millimetres (default 2x5 or 5.2x2.2)")},
            "auto", [](Text text) { return parse_sides(text, {0.5, 50}, "5.2x2.2"); }, sides_text, kExport,
            &ExportSettings::joint_mm),
        choice({"name-on", "PLACE", tr("Where a print carries the --title: wall (default), plaque or none")},
               choices_of(kNamePlaces), kExport, &ExportSettings::name_on),
        on_or_off({"name-sunk", "", tr("Sink it, instead of raising it")}, kExport,
                  &ExportSettings::name_sunk),
        on_or_off({"keep-holes", "", tr("Leave the voids of a print open")}, kExport,
                  &ExportSettings::keep_holes),
        number({"water-step", "MM", tr("How far a print's --water lies below its shore")}, kFromZero, kExport,
               &ExportSettings::water_step_mm),
        number({"track-width", "MM", tr("Width of an overlay's lines on a print")}, kMillimetreLimits,
               kExport, &ExportSettings::track_width_mm),
        number({"track-height", "MM", tr("How far they stand out")}, kFromZero, kExport,
               &ExportSettings::track_height_mm),
        number({"nozzle", "MM", tr("Warn of a wall thinner than this")}, {0.01, 10}, kExport,
               &ExportSettings::nozzle_mm)};
}

Option format_option() {
    using enum ExportFormat;
    return choice<ExportFormat>({.key = "export-as", .value_name = "FORMAT", .is_flag = false},
                                {{"glb", Glb},
                                 {"obj", Obj},
                                 {"html", Html},
                                 {"stl", Stl},
                                 {"3mf", ThreeMf},
                                 {"png", Png},
                                 {"raw", Raw},
                                 {"geotiff", GeoTiff}},
                                &Scene::exporting, &ExportSettings::format);
}

} // namespace

bool is_cut_file(std::string_view text) {
    return text.find_first_of("./") != Text::npos && !is_list_of_numbers(text);
}

std::optional<double> map_scale_in(std::string_view text) {
    std::string digits = std::regex_replace(std::string(trimmed(text)), std::regex("^1 ?[:/] ?"), "");
    // No one ends a scale's decimals with a zero, so 12.500 has thousands too.
    if (std::regex_match(digits, std::regex(R"([1-9]\d{0,2}(([, ']\d{3})+|(\.\d{3})*\.\d\d0))"))) {
        digits = std::regex_replace(digits, std::regex(R"(\D)"), "");
    }
    const auto scale = number_in<double>(digits);
    return scale && within(*scale, kMapScaleLimits) ? scale : std::nullopt;
}

std::vector<Option> ExportTool::options() {
    constexpr auto kExport = &Scene::exporting;
    std::vector<Option> options = grouped(
        N_("Export"),
        {setting(
             {"crop", "X,Y,X,Y", tr("Two opposite corners of the part to export")},
             [](Text text) { return says(text, "none") ? MapPoints() : parse_corners(text); },
             [](const MapPoints& crop) {
                 return crop.size() == 2 ? pair_text(crop[0]) + "," + pair_text(crop[1]) : "none";
             },
             &Scene::tools, kPoints),
         format_option(),
         choice(
             {"product", "NAME",
              tr("Write data: slope, aspect, hillshade, sky-view or sun-hours to .tif, contours or marks to "
                 "a vector file")},
             choices_of(kProducts), kExport, &ExportSettings::product),
         choice({"export-unit", "UNIT",
                 tr("Of the heights in a GeoTIFF or in contours: m (default), ft or us-ft")},
                choices_of(kExportUnits), kExport, &ExportSettings::unit_m),
         optional_number({"max-error", "E", tr("Keep a mesh this close to every cell, in metres or grey")},
                         "auto", kErrorLimits, kExport, &ExportSettings::max_error),
         optional_count({"max-triangles", "N", tr("Stop at this many triangles")}, kTriangleLimits,
                        &ExportSettings::max_triangles),
         choice({"engine", "NAME", tr("Make the heightmap for unity, unreal or godot")}, choices_of(kEngines),
                kExport, &ExportSettings::engine),
         optional_count(
             {"heightmap-size", "N", tr("Samples along the longer side (default: the nearest to the DEM's)")},
             kHeightmapLimits, &ExportSettings::heightmap_side),
         {"tiles", "CxR", tr("Part a print or a heightmap into columns and rows, such as 3x2"),
          [](Scene& scene, Text text) {
              scene.exporting.tiles = parse_size(text, kTileLimits);
              scene.exporting.bed_mm.reset();
          },
          [](const Scene& scene) { return std::vector{sides_text(scene.exporting.tiles)}; }}});
    options.push_back(
        {"cut", "SHAPE",
         tr("The terrain's outline: circle, hexagon, a file of polygons, or corners as X,Y,X,Y,..."),
         set_cut_text, cut_text});
    std::ranges::move(grouped(N_("Prints"), print_options()), std::back_inserter(options));
    return options;
}

} // namespace relievo
