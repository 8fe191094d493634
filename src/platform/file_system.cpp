#include "platform/file_system.hpp"

#include "core/path_syntax.hpp"

namespace relievo {

std::filesystem::path nearest_existing(std::filesystem::path path) {
    std::error_code unreachable;
    while (path.has_relative_path() && !exists(path, unreachable)) {
        path = path.parent_path();
    }
    return path;
}

std::filesystem::path weakly_canonical_path(const std::filesystem::path& path) {
    const std::filesystem::path whole = absolute_path(path);
    for (std::filesystem::path start = whole; start.has_relative_path(); start = start.parent_path()) {
        if (const std::filesystem::path real = canonical_path(start); !real.empty()) {
            return start == whole ? real : path_from(real, path_between(start, whole));
        }
    }
    return normal_path(whole);
}

} // namespace relievo
