#include "scene/tools/probe.hpp"

#include "scene/options/option_kinds.hpp"
#include "scene/options/options.hpp"

namespace relievo {

namespace {

void add_pin(Scene& scene, Text text) {
    ProbeTool& tool = scene.tools;
    const std::size_t end = std::min(text.find(',', text.find(',') + 1), text.size());
    tool.pins.push_back(parse_point(text.substr(0, end)));
    if (end + 1 < text.size()) {
        tool.pin_names[tool.pins.size() - 1] = text.substr(end + 1);
    }
}

std::vector<std::string> pin_texts(const Scene& scene) {
    std::vector<std::string> texts;
    std::ranges::transform(scene.tools.pins, std::back_inserter(texts), pair_text);
    for (const auto& [index, name] : scene.tools.pin_names) {
        texts.at(index) += "," + name;
    }
    return texts;
}

} // namespace

std::vector<Option> ProbeTool::options() {
    return grouped(N_("Tools"), {{.key = "pin",
                                  .value_name = "X,Y[,NAME]",
                                  .help = tr("Mark a point. Repeat it for more"),
                                  .apply = add_pin,
                                  .values = pin_texts,
                                  .clear = [](Scene& scene) { static_cast<ProbeTool&>(scene.tools) = {}; }}});
}

} // namespace relievo
