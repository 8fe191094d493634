#include "cli/command_table.hpp"

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"
#include "export/exporter.hpp"
#include "export/maps.hpp"
#include "platform/paths.hpp"
#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace relievo {
namespace {

/// `extensions` are parted by spaces.
CLI::Option* add_output(CLI::App& app, ParsedArguments& arguments, const std::string& extensions,
                        const std::string& help) {
    const std::string usual(split(extensions, " ").front());
    return add_value(app, "-o,--output", "OUT" + usual, help,
                     [&arguments, extensions](std::string_view text) {
                         arguments.output = text;
                         if (!has_extension(arguments.output, extensions)) {
                             throw UsageError(tr("expected a name ending in {}, not '{}'",
                                                 fmt::join(split(extensions, " "), tr(" or ")), text));
                         }
                     });
}

CLI::Option* add_place(CLI::App& app, const std::string& flag, const std::string& help,
                       std::optional<MapPoint>& point) {
    return add_value(app, flag, "X,Y", tr("{}, in the DEM's CRS or as column,row", help),
                     [&point](std::string_view text) { point = parse_point(text); });
}

void add_places(CLI::App& app, const std::string& help, MapPoints& points) {
    add_value(
        app, "--at", "X,Y", tr("{}, in the DEM's CRS or as column,row. Repeat it for more", help),
        [&points](std::string_view text) { points.push_back(parse_point(text)); },
        [&points] { points.clear(); });
}

constexpr std::array kCommands{
    Subcommand{"", "[FILE...]", N_("Open the window"), "", false, nullptr,
               [](CLI::App&, ParsedArguments&) {}},
    Subcommand{
        "info", "FILE... [--json] [--at X,Y]", N_("Describe a DEM"), "Reading the DEM,Online", true, run_info,
        [](CLI::App& app, ParsedArguments& arguments) {
            app.add_flag("--json", arguments.json, tr("Print JSON"));
            add_places(app, tr("Add the elevation, slope, aspect and layers at a point"), arguments.at);
        }},
    Subcommand{"render", "[FILE...] -o OUT.png", N_("Save a picture or a video, with no display"),
               "Options,Look,Layers,Words,Pictures,Pages,Online", false, run_render,
               [](CLI::App& app, ParsedArguments& arguments) {
                   add_value(app, "-o,--output", "OUT",
                             tr("A .png, .jpg, .pdf or .tif, or for a tour also .mp4, .mov, .mkv or .webm"),
                             [&arguments](std::string_view text) { arguments.output = text; })
                       ->required();
                   app.add_flag("--any-name", arguments.scene.picture.any_name,
                                tr("Write a PNG if the name has no such ending"));
               }},
    Subcommand{"export", "FILE... -o OUT.glb", N_("Save a mesh, a print, a web page or data"),
               "Options,Layers,Words,Export,Prints,Online", true, run_export,
               [](CLI::App& app, ParsedArguments& arguments) {
                   add_output(app, arguments, std::string(kExportExtensions),
                              tr("A .glb or .obj mesh, an .stl or .3mf print, an .html page, a .png, .r16 or "
                                 ".tif heightmap, or the file of a --product"))
                       ->required();
               }},
    Subcommand{"profile", "FILE... --from X,Y --to X,Y", N_("List the elevations along a path"), "", true,
               run_profile,
               [](CLI::App& app, ParsedArguments& arguments) {
                   CLI::Option* from = add_place(app, "--from", tr("The start"), arguments.from);
                   from->needs(add_place(app, "--to", tr("The end"), arguments.to)->needs(from));
                   add_value(app, "--track", "FILE", tr("Follow the longest line of an overlay file instead"),
                             [&arguments](std::string_view text) { arguments.track = input_path(text); })
                       ->excludes(from);
                   add_output(app, arguments, ".csv", tr("Write the table here, and print its totals"));
               }},
    Subcommand{"viewshed", "FILE... --at X,Y -o OUT.tif", N_("Map what can be seen from a point"), "Tools",
               true, run_viewshed,
               [](CLI::App& app, ParsedArguments& arguments) {
                   add_places(app, tr("An observer"), arguments.at);
                   add_output(app, arguments, kMapExtensions,
                              tr("255 where visible, or how many of several see it. Or polygons, as .gpkg, "
                                 ".geojson or .dxf"))
                       ->required();
               }},
    Subcommand{"flood", "FILE... --water LEVEL -o OUT.tif", N_("Map the ground under water"), "", true,
               run_flood,
               [](CLI::App& app, ParsedArguments& arguments) {
                   add_output(app, arguments, kMapExtensions,
                              tr("The depths. Or polygons, as .gpkg, .geojson or .dxf"))
                       ->required();
               }},
    Subcommand{
        "compare", "BEFORE AFTER [-o DIFF.tif]", N_("Measure cut and fill"), "Comparing", true, run_compare,
        [](CLI::App& app, ParsedArguments& arguments) {
            app.add_flag("--json", arguments.json, tr("Print JSON"));
            app.add_flag("--align", arguments.align, tr("First remove the shift that stable ground shows"));
            add_output(app, arguments, ".tif .tiff", tr("Write after minus before here"));
        }},
    Subcommand{"benchmark", "FILE...", N_("Time frames, and print JSON"), "Options", true, run_benchmark,
               [](CLI::App& app, ParsedArguments& arguments) {
                   add_value(app, "--flight", "FRAMES",
                             tr("Also fly low across the terrain, in this many frames"),
                             [&arguments](std::string_view text) {
                                 arguments.flight_frames = parse_integer(text, {.low = 2, .high = 1e6});
                             });
               }},
    Subcommand{"cache", "[--clear]", N_("Show or empty the disk cache"), "", false, run_cache,
               [](CLI::App& app, ParsedArguments& arguments) {
                   app.add_flag("--clear", arguments.clear_cache, tr("Empty it"));
               }},
    Subcommand{"sources", "", N_("List the online sources"), "", false, run_sources,
               [](CLI::App&, ParsedArguments&) {}},
};

} // namespace

std::span<const Subcommand> subcommands() {
    return kCommands;
}

CLI::Option* add_value(CLI::App& app, const std::string& flags, const std::string& value_name,
                       const std::string& help, Setter set, const std::function<void()>& clear) {
    const auto checked = [flags, clear, set = std::move(set)](const std::vector<std::string>& texts) {
        if (clear) {
            clear();
        }
        try {
            std::ranges::for_each(texts, set);
        } catch (const UsageError& error) {
            throw UsageError(tr("{}: {}.", split(flags, ",").back(), error.what()));
        }
    };
    CLI::Option* option = app.add_option_function<std::vector<std::string>>(flags, checked, help);
    option->type_name(value_name)->expected(1)->allow_extra_args(false);
    return clear ? option->take_all() : option->take_last();
}

} // namespace relievo
