#include "cli/commands.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "platform/disk_cache.hpp"

#include <fmt/format.h>

namespace relievo {

void run_cache(const ParsedArguments& arguments) {
    if (!arguments.files.empty()) {
        throw UsageError(tr("cache takes no files. To open one of that name, write ./cache."));
    }
    if (arguments.clear_cache) {
        clear_cache();
    }
    fmt::print("{}", as_table({{tr("Folder"), cache_folder().string()},
                               {tr("Size"), as_mebibytes(cache_size())},
                               {tr("Limit"), as_mebibytes(cache_limit())}}));
}

} // namespace relievo
