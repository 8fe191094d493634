#include "scene/tools/compare.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/overrides.hpp"

namespace relievo {
namespace {

void set_other_import(Scene& scene, Text text) {
    const std::size_t equals = text.find('=');
    const auto entry = std::ranges::find_if(overrides(), [&](const Override& each) {
        return !about_texture(each.topic) && says(text.substr(0, equals), each.key);
    });
    if (entry == overrides().end()) {
        throw expected(tr("a flag for reading a DEM, without its dashes, such as height-unit=ft"), text);
    }
    Imports imports{scene.other_dem.import};
    entry->set(imports, equals != Text::npos ? text.substr(equals + 1) : kOn);
    scene.other_dem.import = imports.dem;
}

std::vector<std::string> other_import_texts(const Scene& scene) {
    std::vector<std::string> texts;
    for (const Override& each : overrides()) {
        if (const std::string value = each.get({scene.other_dem.import}); value != Override::kAuto) {
            texts.push_back(each.key + "=" + value);
        }
    }
    return texts;
}

void set_against(Scene& scene, Text text) {
    CompareTool& tool = scene.tools;
    if (says(text, "dem") || says(text, "edge")) {
        tool.against = parse_choice(text, choices_of(kReferences));
        return;
    }
    const auto level = number_in<double>(trimmed(text));
    tool.reference_level =
        level && within(*level, kLevelLimits) ? *level : throw expected(tr("dem, edge or a level"), text);
    tool.against = Reference::Level;
}

std::vector<std::string> against_text(const Scene& scene) {
    const CompareTool& tool = scene.tools;
    return {tool.against == Reference::Level ? number_text(tool.reference_level)
                                             : name_of(tool.against, choices_of(kReferences))};
}

glm::dvec3 parse_shift(Text text) {
    constexpr Text kForm = N_("metres east, north and up, such as 1.5,-2,0.3");
    const auto metres = parse_numbers(text, 3, kForm);
    return std::ranges::all_of(metres, [](double each) { return within(each, kLevelLimits); })
               ? glm::dvec3(metres[0], metres[1], metres[2])
               : throw expected(kForm, text);
}

} // namespace

std::vector<Option> CompareTool::options() {
    constexpr auto kComparison = &Scene::comparison;
    return grouped(
        N_("Comparing"),
        {file_list({"compare", "", tr("A second DEM of the same ground. Repeat it for tiles")},
                   &Scene::other_dem, &DemInput::files),
         {.key = "compare-import",
          .value_name = "KEY=VALUE",
          .help = tr("How to read the second DEM, as in height-unit=ft. Repeat it for more"),
          .apply = set_other_import,
          .values = other_import_texts,
          .clear = [](Scene& scene) { scene.other_dem.import = {}; }},
         {"against", "WHAT",
          tr("Compare with dem (default), with a level in metres, or with the outline's edge"), set_against,
          against_text},
         file_list({"within", "", tr("Compare only within the polygons of this vector file")}, &Scene::tools,
                   &CompareTool::within),
         setting({"outline", "X,Y,X,Y,...", tr("Or within the polygon with these corners")}, parse_path,
                 path_text, &Scene::tools, kPoints),
         number({"threshold", "M", tr("Count a smaller difference as no change")}, kErrorLimits, kComparison,
                &Comparison::threshold),
         setting(
             {"shift", "E,N,UP", tr("Move the second DEM back by these metres (default 0,0,0)")}, parse_shift,
             [](const glm::dvec3& shift) { return fmt::format("{},{},{}", shift.x, shift.y, shift.z); },
             kComparison, &Comparison::shift),
         number({"swipe", "F", tr("Show the second DEM east of this fraction of the terrain")},
                kFractionLimits, kComparison, &Comparison::swipe)});
}

} // namespace relievo
