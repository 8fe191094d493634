#include "platform/user_folders.hpp"

#include "core/path_syntax.hpp"

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// The XDG variables count on Windows too, where they make a portable copy possible.
fs::path own_folder(const char* variable, const char* in_linux_home, const char* windows_variable) {
    if (const fs::path chosen = environment_path(variable); is_rooted(chosen)) {
        return chosen / "relievo";
    }
    return kOnWindows ? environment_path(windows_variable) / "Relievo"
                      : home_folder() / in_linux_home / "relievo";
}

} // namespace

fs::path home_folder() {
    const fs::path home = environment_path(kOnWindows ? "USERPROFILE" : "HOME");
    return home.empty() ? "~" : home;
}

fs::path config_folder() {
    return own_folder("XDG_CONFIG_HOME", ".config", "APPDATA");
}

fs::path state_folder() {
    return own_folder("XDG_STATE_HOME", ".local/state", "APPDATA");
}

fs::path cache_folder() {
    return own_folder("XDG_CACHE_HOME", ".cache", "LOCALAPPDATA");
}

} // namespace relievo
