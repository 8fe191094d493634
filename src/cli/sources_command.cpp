#include "cli/commands.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/remote/catalogue.hpp"

#include <fmt/format.h>

namespace relievo {

void run_sources(const ParsedArguments& arguments) {
    if (!arguments.files.empty()) {
        throw UsageError(tr("sources takes no files. To open one of that name, write ./sources."));
    }
    const Catalogue catalogue = Catalogue::load();
    for (const OnlineSource& source : catalogue.rows()) {
        ReportRows rows{{tr("Name"), source.name},
                        {tr("Kind"), kind_name(source.kind)},
                        {tr("Address"), shown_name(source.address)},
                        {tr("Zooms"), is_zoom_template(source.address)
                                          ? tr("{} to {}", source.min_zoom, source.max_zoom)
                                          : ""},
                        {tr("Credit"), source.credit},
                        {tr("Terms"), source.terms}};
        std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
        fmt::print("{}\n", as_table(rows));
    }
    fmt::print("{}\n", tr("The first of each kind is the default. Correct them, or add your own, in {}",
                          Catalogue::users_file().string()));
}

} // namespace relievo
