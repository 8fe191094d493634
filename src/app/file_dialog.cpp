#include "app/file_dialog.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

namespace relievo {
namespace {

using Arguments = std::vector<std::string>;

/// What the program prints, or nothing if it cannot be started. No shell is involved.
std::optional<std::string> output_of(Arguments arguments, const Progress& progress) {
    std::vector<char*> argv;
    for (std::string& argument : arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return std::nullopt;
    }
    posix_spawn_file_actions_t redirect;
    posix_spawn_file_actions_init(&redirect);
    posix_spawn_file_actions_adddup2(&redirect, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&redirect, STDERR_FILENO, "/dev/null", O_WRONLY, 0); // Toolkit warnings.
    pid_t child = 0;
    const bool started = posix_spawnp(&child, argv[0], &redirect, nullptr, argv.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&redirect);
    close(ends[1]);

    std::string output;
    for (bool open = started; open && !progress.cancelled();) {
        if (pollfd readable{.fd = ends[0], .events = POLLIN}; poll(&readable, 1, 100) > 0) {
            std::array<char, 4096> chunk{};
            const ssize_t count = read(ends[0], chunk.data(), chunk.size());
            open = count > 0;
            output.append(chunk.data(), open ? count : 0);
        }
    }
    close(ends[0]);
    if (!started) {
        return std::nullopt;
    }
    if (progress.cancelled()) {
        kill(child, SIGTERM);
    }
    waitpid(child, nullptr, 0);
    return output;
}

/// The dialogs in the order to try them. Open DEM takes several files, so that a pair can be picked at once.
std::array<Arguments, 2> dialogs(ui::Role role, const std::string& folder) {
    const bool dem = role == ui::Role::Dem;
    const std::string title = dem ? "Open DEM" : "Open Texture";
    const std::string kind = dem ? "Heightmaps and DEMs" : "Images";
    const std::string patterns = fmt::format(
        "*.png *.jpg *.jpeg *.bmp *.tga *.tif *.tiff *.PNG *.JPG *.JPEG *.BMP *.TGA *.TIF *.TIFF{}",
        dem ? " *.hgt *.HGT *.hgt.zip" : "");
    Arguments zenity{"zenity",
                     "--file-selection",
                     "--title=" + title,
                     fmt::format("--filename={}/", folder),
                     fmt::format("--file-filter={} | {}", kind, patterns),
                     "--file-filter=All files | *"};
    Arguments kdialog{"kdialog",           "--title", title,
                      "--getopenfilename", folder,    fmt::format("{} ({})\nAll files (*)", kind, patterns)};
    if (dem) {
        zenity.insert(zenity.end(), {"--multiple", "--separator=\n"});
        kdialog.insert(kdialog.end(), {"--multiple", "--separate-output"});
    }
    const char* desktop = secure_getenv("XDG_CURRENT_DESKTOP");
    const bool kde = desktop != nullptr && std::string_view(desktop).find("KDE") != std::string_view::npos;
    return kde ? std::array{kdialog, zenity} : std::array{zenity, kdialog};
}

} // namespace

DialogResult choose_files(ui::Role role, const std::filesystem::path& folder, const Progress& progress) {
    for (const Arguments& dialog : dialogs(role, folder.string())) {
        if (const auto output = output_of(dialog, progress)) {
            DialogResult result{.role = role, .shown = true};
            std::istringstream lines(*output);
            for (std::string line; std::getline(lines, line);) {
                if (line.starts_with('/')) {
                    result.files.emplace_back(line);
                }
            }
            return result;
        }
    }
    return {.role = role};
}

} // namespace relievo
