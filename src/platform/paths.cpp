#include "platform/paths.hpp"

#include "core/strings.hpp"

#include <algorithm>
#include <set>

namespace relievo {

bool has_extension(const std::filesystem::path& file, std::string_view extensions) {
    return std::ranges::count(split(extensions, " "), lower_case(file.extension().string())) > 0;
}

std::vector<std::string> hosts_of(const Paths& addresses) {
    std::set<std::string> hosts;
    std::ranges::transform(addresses, std::inserter(hosts, hosts.end()), host_of);
    return {hosts.begin(), hosts.end()};
}

std::filesystem::path typed_path(std::string_view text, const std::filesystem::path& home) {
    text = trimmed(text);
    if (text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    return text.starts_with("~/") ? home / text.substr(2) : input_path(text);
}

} // namespace relievo
