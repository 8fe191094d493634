#include "scene/options/option_kinds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

Points parse_path(Text text) {
    const std::size_t count = split(text, ",").size();
    const auto numbers = parse_numbers(text, count + (count % 2), "X,Y,X,Y,...");
    Points path;
    for (std::size_t i = 0; i < count; i += 2) {
        path.emplace_back(numbers[i], numbers[i + 1]);
    }
    return path;
}

std::string path_text(const Points& path) {
    std::vector<std::string> pairs;
    std::ranges::transform(path, std::back_inserter(pairs), pair_text);
    return path.empty() ? "none" : fmt::format("{}", fmt::join(pairs, ","));
}

} // namespace

std::vector<Option> tool_options() {
    constexpr auto kTools = &Scene::tools;
    constexpr auto kSight = &ToolInputs::sight;
    return grouped(
        "Tools",
        {choice<Units>({"units", "UNIT", "Of results and the legend: metres (default) or feet"},
                       {{"metres", Units::Metres}, {"meters", Units::Metres}, {"feet", Units::Feet}},
                       &Scene::look, &Look::units),
         file_list({"overlay", "", "GPX, GeoJSON, KML, GeoPackage or Shapefile to drape. Repeat it for more"},
                   kTools, &ToolInputs::overlays),
         {.key = "no-overlays",
          .help = "Leave out the overlays of a scene",
          .apply =
              [](Scene& scene, Text text) {
                  if (parse_choice<bool>(text, switch_choices())) {
                      scene.tools.overlays.clear();
                  }
              },
          .excludes = "overlay"},
         repeated({"pin", "X,Y", "Mark a point. Repeat it for more"}, parse_point, pair_text, kTools,
                  &ToolInputs::pins),
         setting(
             {"path", "X,Y,X,Y,...", "The path to measure"},
             [](Text text) { return says(text, "none") ? Points() : parse_path(text); }, path_text, kTools,
             &ToolInputs::path),
         optional_setting({"observer", "X,Y", "Show what can be seen from here"}, "none", parse_point,
                          pair_text, kTools, &ToolInputs::observer),
         number({"observer-height", "M", "Of the eye above the ground"}, kSightLimits, kTools, kSight,
                &ViewshedSettings::observer_height),
         number({"target-height", "M", "Of what is looked for"}, kSightLimits, kTools, kSight,
                &ViewshedSettings::target_height),
         optional_number({"radius", "M", "How far to look (default none)"}, "none", kRadiusLimits, kTools,
                         kSight, &ViewshedSettings::radius),
         on_or_off({"curvature", "on|off", "Let the planet curve away (default on)"}, kTools, kSight,
                   &ViewshedSettings::curvature),
         number({"refraction", "K", "The share of that curve which light follows"}, kFractionLimits, kTools,
                kSight, &ViewshedSettings::refraction),
         optional_setting({"flood-from", "X,Y", "Keep --water to what connects to here"}, "none", parse_point,
                          pair_text, kTools, &ToolInputs::flood_from)});
}

} // namespace relievo
