#include "scene/tools/measure.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/options.hpp"
#include "scene/options/parse.hpp"

#include <fmt/ranges.h>

namespace relievo {

namespace {

MapPoints parse_path(Text text) {
    const std::size_t count = says(text, "none") ? 0 : split(text, ",").size();
    const auto numbers =
        count > 0 ? parse_numbers(text, count + (count % 2), "X,Y,X,Y,...") : std::vector<double>();
    MapPoints path;
    for (std::size_t i = 0; i < count; i += 2) {
        path.emplace_back(numbers[i], numbers[i + 1]);
    }
    return path;
}

std::string path_text(const MapPoints& path) {
    std::vector<std::string> pairs;
    std::ranges::transform(path, std::back_inserter(pairs), pair_text);
    return path.empty() ? "none" : fmt::format("{}", fmt::join(pairs, ","));
}

} // namespace

std::vector<Option> MeasureTool::options() {
    return grouped("Tools", {setting({"path", "X,Y,X,Y,...", "The path to measure"}, parse_path, path_text,
                                     &Scene::tools, kPoints)});
}

} // namespace relievo
