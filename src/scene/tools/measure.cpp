#include "scene/tools/measure.hpp"

#include "scene/options/option_kinds.hpp"

namespace relievo {

std::vector<Option> MeasureTool::options() {
    return grouped(N_("Tools"), {setting({"path", "X,Y,X,Y,...",
                                          tr("The path to measure. A semicolon starts another part")},
                                         parse_path, path_text, &Scene::tools, kPoints)});
}

} // namespace relievo
