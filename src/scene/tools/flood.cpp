#include "scene/tools/flood.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/options.hpp"

namespace relievo {

std::vector<Option> FloodTool::options() {
    return grouped(N_("Tools"),
                   {optional_setting({"flood-from", "X,Y", tr("Keep --water to what connects to here")},
                                     "none", parse_point, pair_text, &Scene::tools, kPoints)});
}

} // namespace relievo
