#include "cli/commands.hpp"
#include "core/strings.hpp"
#include "io/remote/catalogue.hpp"

#include <fmt/format.h>

namespace relievo {

void run_sources(const ParsedArguments& arguments) {
    if (!arguments.files.empty()) {
        throw UsageError("sources takes no files. To open one of that name, write ./sources.");
    }
    const Catalogue catalogue = Catalogue::load();
    for (const OnlineSource& source : catalogue.rows()) {
        ReportRows rows{{"Name", source.name},
                        {"Kind", kind_name(source.kind)},
                        {"Address", shown_name(source.address)},
                        {"Zooms", is_zoom_template(source.address)
                                      ? fmt::format("{} to {}", source.min_zoom, source.max_zoom)
                                      : ""},
                        {"Credit", source.credit},
                        {"Terms", source.terms}};
        std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
        fmt::print("{}\n", as_table(rows));
    }
    fmt::print("The first of each kind is the default. Correct them, or add your own, in {}\n",
               Catalogue::users_file().string());
}

} // namespace relievo
