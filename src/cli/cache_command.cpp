#include "cli/commands.hpp"
#include "core/strings.hpp"
#include "platform/disk_cache.hpp"

#include <fmt/format.h>

namespace relievo {

void run_cache(const ParsedArguments& arguments) {
    if (!arguments.files.empty()) {
        throw UsageError("cache takes no files. To open one of that name, write ./cache.");
    }
    if (arguments.clear_cache) {
        clear_cache();
    }
    fmt::print("{}", as_table({{"Folder", cache_folder().string()},
                               {"Size", as_mebibytes(cache_size())},
                               {"Limit", as_mebibytes(cache_limit())}}));
}

} // namespace relievo
