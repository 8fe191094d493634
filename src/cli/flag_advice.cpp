#include "cli/flag_advice.hpp"

#include "core/translation.hpp"
#include "export/exporter.hpp"
#include "scene/options/options.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

namespace relievo {
namespace {

// Lists of options, by their keys or by the groups that they are in, parted by commas.
constexpr std::string_view kAlwaysUsed = "Reading the DEM,memory,units,no-texture,no-overlays,";
constexpr std::string_view kReliefKeys = "height,exaggeration,size,";
constexpr std::string_view kImageKeys =
    "texture,Layers,Reading the texture,compare,compare-import,shift,threshold,";
constexpr std::string_view kColourKeys =
    "look,surface,ramp,ramp-range,texture-opacity,contours,sun,time,water,flood-from,quality,";
constexpr std::string_view kMeshKeys = "num,sampling,max-error,max-triangles,";

std::string used_by_export(const Scene& scene, ExportFormat format) {
    const std::string coloured = fmt::format("{}{}{}", kReliefKeys, kImageKeys, kColourKeys);
    if (is_print(format)) {
        return fmt::format("{}{}Prints,look,base-thickness,overlay,tiles,title,credit,water,flood-from",
                           kReliefKeys, kMeshKeys);
    }
    if (format == ExportFormat::Html) {
        return fmt::format("Options,Look,Tools,Words,swipe,{}{}", kImageKeys, kMeshKeys);
    }
    if (format < ExportFormat::Png) { // Overlays get a note of their own.
        return fmt::format("{}{}metallic,smoothness,overlay,credit", coloured, kMeshKeys);
    }
    if (format == ExportFormat::Vectors) {
        return "contours,look,export-unit,pin,path,observer,flood-from,outline";
    }
    if (format == ExportFormat::GeoTiff && scene.exporting.product != Product::Terrain) {
        return fmt::format("{}look,sun,time", kReliefKeys);
    }
    return (scene.exporting.engine != Engine::None ? coloured + "credit," : "") +
           "engine,heightmap-size,tiles,overlay" + (format == ExportFormat::GeoTiff ? ",export-unit" : "");
}

std::string used_by(std::string_view command, const ParsedArguments& arguments) {
    if (command == "export") {
        return "crop,cut,product," + used_by_export(arguments.scene, export_format(arguments.output).value());
    }
    if (command == "cache" || command == "sources") {
        return "";
    }
    if (command == "info") {
        return fmt::format("{}{}water,flood-from,time", kReliefKeys, kImageKeys);
    }
    if (command == "profile") {
        return fmt::format("{}path,overlay,compare,compare-import,shift", kReliefKeys);
    }
    if (command == "flood") {
        return fmt::format("{}water,flood-from,export-unit", kReliefKeys);
    }
    if (command == "compare") {
        return fmt::format("{}compare,compare-import,against,within,outline,threshold,shift,export-unit",
                           kReliefKeys);
    }
    if (command == "viewshed") {
        return fmt::format("{}observer,observer-height,target-height,radius,curvature,refraction",
                           kReliefKeys);
    }
    const bool still = command == "render" && arguments.scene.picture.motion == Motion::Still;
    return fmt::format("Options,Look,Tools,Words,swipe,outline,cut,{}{}{}",
                       arguments.scene.tools.cut != CutShape::None ? "crop," : "", kImageKeys,
                       still ? "Pages,resolution,transparent,legend,scale-bar,north-arrow,tour" : "Pictures");
}

/// Levenshtein's.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            diagonal = std::exchange(
                row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)}));
        }
    }
    return row.back();
}

} // namespace

std::vector<std::string> idle_flags(std::string_view command, const ParsedArguments& arguments) {
    const std::string list = std::string(kAlwaysUsed) + used_by(command, arguments);
    const auto used = split(list, ",");
    const auto occasion = [&](const Option& option) -> std::string {
        if (command == "export") {
            return arguments.flags.contains("product")
                       ? tr("export of that product")
                       : tr("export to {}", lower_case(arguments.output.extension().string()));
        }
        const std::map<std::string_view, const char*> conditions{{"Pictures", tr("render without --tour")},
                                                                 {"Pages", tr("render with --tour")},
                                                                 {"crop", tr("render without --cut")}};
        const auto found = conditions.find(option.key == "crop" ? option.key : option.group);
        return command == "render" && found != conditions.end() ? found->second : std::string(command);
    };
    std::vector<std::string> sentences;
    for (const Option& option : scene_options()) {
        const bool given = arguments.flags.contains(option.key);
        if (given && std::ranges::count(used, option.key) + std::ranges::count(used, option.group) == 0) {
            sentences.push_back(tr("--{} has no effect on {}", option.key, occasion(option)));
        }
    }
    return sentences;
}

std::string suggestion_for(std::string_view typed, const std::vector<std::string>& names) {
    const std::string word = lower_case(std::string(typed));
    const auto distance = [&](const std::string& name) {
        const bool part = word.size() > 4 && (name.starts_with(word) || word.starts_with(name));
        return std::min<std::size_t>(edit_distance(word, name), part ? 2 : word.size());
    };
    const auto nearest = std::ranges::min_element(names, {}, distance);
    return nearest != names.end() &&
                   distance(*nearest) <= std::max<std::size_t>(word.size() / 3, word.size() > 4 ? 2 : 1)
               ? tr(" Did you mean {}?", *nearest)
               : "";
}

} // namespace relievo
