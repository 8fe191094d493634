#include "scene/tools/viewshed.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/options.hpp"

namespace relievo {

std::vector<Option> ViewshedTool::options() {
    constexpr auto kTools = &Scene::tools;
    constexpr auto kSight = &ViewshedTool::sight;
    Option observer =
        repeated({"observer", "X,Y", tr("Show what can be seen from here. Repeat it for more, or give none")},
                 parse_point, pair_text, kTools, kPoints);
    observer.apply = [add = observer.apply](Scene& scene, Text text) {
        if (!says(text, "none")) {
            add(scene, text);
        }
    };
    return grouped(N_("Tools"),
                   {observer,
                    number({"observer-height", "M", tr("Height of the eye above the ground")}, kSightLimits,
                           kTools, kSight, &ViewshedSettings::observer_height),
                    number({"target-height", "M", tr("Height of what is looked for")}, kSightLimits, kTools,
                           kSight, &ViewshedSettings::target_height),
                    optional_number({"radius", "M", tr("How far to look (default none)")}, "none",
                                    kRadiusLimits, kTools, kSight, &ViewshedSettings::radius),
                    on_or_off({"curvature", "on|off", tr("Let the planet curve away (default on)")}, kTools,
                              kSight, &ViewshedSettings::curvature),
                    number({"refraction", "K", tr("The fraction of that curve which light follows")},
                           kFractionLimits, kTools, kSight, &ViewshedSettings::refraction)});
}

} // namespace relievo
