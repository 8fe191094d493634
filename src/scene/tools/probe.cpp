#include "scene/tools/probe.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/options.hpp"

namespace relievo {

std::vector<Option> ProbeTool::options() {
    return grouped("Tools", {repeated({"pin", "X,Y", "Mark a point. Repeat it for more"}, parse_point,
                                      pair_text, &Scene::tools, kPoints)});
}

} // namespace relievo
