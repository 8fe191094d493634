#include "platform/paths.hpp"

#include "core/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace relievo {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* default_in_home) {
    const std::filesystem::path folder = environment_path(variable);
    return (folder.is_absolute() ? folder : home_folder() / default_in_home) / "relievo";
}

} // namespace

bool has_extension(const std::filesystem::path& file, std::string_view extensions) {
    return std::ranges::count(split(extensions, " "), lower_case(file.extension())) > 0;
}

std::vector<std::string> hosts_of(const Paths& addresses) {
    std::set<std::string> hosts;
    std::ranges::transform(addresses, std::inserter(hosts, hosts.end()), host_of);
    return {hosts.begin(), hosts.end()};
}

std::filesystem::file_time_type time_written(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
}

std::string file_stamp(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) != 0
               ? "missing"
               : fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool changed_since(const std::filesystem::path& file, std::chrono::system_clock::time_point time) {
    constexpr std::chrono::milliseconds kTick(10); // The clock of file systems lags by up to this.
    struct stat status{};
    return stat(file.c_str(), &status) != 0 || std::chrono::seconds(status.st_ctim.tv_sec) +
                                                       std::chrono::nanoseconds(status.st_ctim.tv_nsec) +
                                                       kTick >=
                                                   time.time_since_epoch();
}

std::error_code read_access(const std::filesystem::path& path) {
    return {access(path.c_str(), R_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::filesystem::path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path environment_path(const char* variable) {
    const char* value = secure_getenv(variable);
    return value != nullptr ? value : "";
}

std::filesystem::path home_folder() {
    const std::filesystem::path home = environment_path("HOME");
    return home.empty() ? "~" : home;
}

std::filesystem::path typed_path(std::string_view text, const std::filesystem::path& home) {
    text = trimmed(text);
    if (text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    return text.starts_with("~/") ? home / text.substr(2) : input_path(text);
}

} // namespace relievo
