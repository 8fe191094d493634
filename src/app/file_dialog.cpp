#include "app/file_dialog.hpp"

#include "core/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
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

/// For a dialog's filter, which minds case.
std::string patterns_of(std::string_view extensions) {
    std::string patterns;
    for (const std::string_view extension : split(extensions, " ")) {
        std::string upper(extension);
        std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
        patterns += fmt::format("*.{} *.{} ", extension, upper);
    }
    return std::string(trimmed(patterns));
}

std::array<Arguments, 2> folder_dialogs(const std::string& folder) {
    const std::string title = "Open a Folder of Tiles";
    return {Arguments{"zenity", "--file-selection", "--directory", "--title=" + title,
                      fmt::format("--filename={}/", folder)},
            Arguments{"kdialog", "--title", title, "--getexistingdirectory", folder}};
}

std::array<Arguments, 2> file_dialogs(bool dem, const std::string& folder) {
    const std::string title = dem ? "Open DEM" : "Open Texture";
    const std::string kind = dem ? "Heightmaps and DEMs" : "Images";
    const std::string patterns = patterns_of(fmt::format(
        "png jpg jpeg bmp tga tif tiff jp2 webp img vrt gpkg pgm ppm exr zip{}",
        dem ? " hgt asc txt xyz csv dem dt0 dt1 dt2 bil flt bin dat nc grd raw r16 r32 bt ter bag sdat adf"
            : ""));
    return {Arguments{"zenity", "--file-selection", "--multiple", "--separator=\n", "--title=" + title,
                      fmt::format("--filename={}/", folder),
                      fmt::format("--file-filter={} | {}", kind, patterns), "--file-filter=All files | *"},
            Arguments{"kdialog", "--title", title, "--getopenfilename", folder,
                      fmt::format("{} ({})\nAll files (*)", kind, patterns), "--multiple",
                      "--separate-output"}};
}

/// In the order to try them.
std::array<Arguments, 2> dialogs(ui::Role role, const std::string& folder) {
    const auto [zenity, kdialog] =
        role == ui::Role::ByContent ? folder_dialogs(folder) : file_dialogs(role == ui::Role::Dem, folder);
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
