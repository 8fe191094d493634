#include "core/path_syntax.hpp"

#include "core/strings.hpp"

#include <algorithm>

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// "//server/share", or nothing.
std::string share_of(const fs::path& path) {
    const std::string text = kOnWindows ? generic_text(path) : "";
    const std::size_t slash = text.starts_with("//") ? text.find('/', 2) : 0;
    return text.substr(0, slash == 0 || slash == std::string::npos ? slash : text.find('/', slash + 1));
}

} // namespace

std::string generic_text(const fs::path& path) {
    std::string text = path.string();
    if constexpr (kOnWindows) {
        std::ranges::replace(text, '\\', '/');
    }
    return text;
}

bool is_rooted(const fs::path& path) {
    return path.has_root_directory();
}

fs::path normal_path(const fs::path& path) {
    const std::string share = share_of(path);
    return fs::path(share).make_preferred() +=
           fs::path(path.string().substr(share.size())).lexically_normal();
}

fs::path path_from(const fs::path& folder, const fs::path& name) {
    return normal_path(share_of(name).empty() ? folder / name : name);
}

fs::path path_between(const fs::path& folder, const fs::path& file) {
    return lower_case(share_of(folder)) == lower_case(share_of(file)) ? file.lexically_proximate(folder)
                                                                      : file;
}

std::string as_file_name(std::string text) {
    constexpr std::string_view kReserved = kOnWindows ? R"(/\:*?"<>|)" : "/";
    std::ranges::replace_if(
        text,
        [&](unsigned char c) {
            return c < ' ' || kReserved.find(static_cast<char>(c)) != std::string_view::npos;
        },
        '_');
    return text;
}

} // namespace relievo
