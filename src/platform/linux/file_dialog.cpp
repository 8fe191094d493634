#include "platform/file_dialog.hpp"

#include "core/clock.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"
#include "platform/child_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

namespace relievo {
namespace {

using Arguments = std::vector<std::string>;

/// For a dialog's filter, which minds case.
std::string patterns_of(std::string_view extensions) {
    std::string patterns;
    for (const std::string_view extension : split(extensions, " ")) {
        patterns += fmt::format("*.{} *.{} ", extension, upper_case(std::string(extension)));
    }
    return std::string(trimmed(patterns));
}

std::array<Arguments, 2> folder_dialogs(const std::string& title, const std::string& folder) {
    return {Arguments{"zenity", "--file-selection", "--directory", "--title=" + title,
                      fmt::format("--filename={}/", folder)},
            Arguments{"kdialog", "--title", title, "--getexistingdirectory", folder}};
}

std::array<Arguments, 2> file_dialogs(const std::string& title, const FileFilter& filter,
                                      const std::string& folder) {
    const auto& [kind, extensions] = filter;
    const std::string patterns = patterns_of(extensions);
    return {Arguments{"zenity", "--file-selection", "--multiple", "--separator=\n", "--title=" + title,
                      fmt::format("--filename={}/", folder),
                      fmt::format("--file-filter={} | {}", kind, patterns),
                      fmt::format("--file-filter={} | *", tr("All files"))},
            Arguments{"kdialog", "--title", title, "--getopenfilename", folder,
                      fmt::format("{} ({})\n{} (*)", kind, patterns, tr("All files")), "--multiple",
                      "--separate-output"}};
}

/// Both dialogs exit with 1 when they are cancelled and when they cannot open, and both print warnings in
/// either case. A failure is one that names the display, or that complains and ends sooner than anyone could
/// have answered.
bool has_failed(const ChildProcess::Result& result, Seconds took) {
    const bool complained = result.errors.find("open display") != std::string::npos ||
                            (!result.errors.empty() && took < Seconds(0.7));
    return result.exit_status == 1 ? complained : result.exit_status != 0;
}

/// What the first of zenity's and kdialog's calls that works chooses. Nothing if neither is installed.
std::optional<Paths> ask(std::array<Arguments, 2> dialogs, const Progress& progress) {
    if (const char* desktop = secure_getenv("XDG_CURRENT_DESKTOP");
        desktop != nullptr && std::string_view(desktop).find("KDE") != std::string_view::npos) {
        std::swap(dialogs[0], dialogs[1]);
    }
    std::string failure;
    for (const Arguments& arguments : dialogs) {
        const auto start = Clock::now();
        if (ChildProcess dialog(arguments); dialog.started()) {
            const ChildProcess::Result result = dialog.finish(progress);
            if (has_failed(result, Clock::now() - start)) {
                const std::string cause = first_line(trimmed(result.errors), 200);
                failure = cause.empty() ? tr("The file dialog ({}) failed.", arguments.front())
                                        : tr("The file dialog ({}) failed: {}", arguments.front(), cause);
                continue;
            }
            Paths files;
            std::istringstream lines(result.output);
            for (std::string line; std::getline(lines, line);) {
                if (line.starts_with('/')) {
                    files.emplace_back(line);
                }
            }
            return files;
        }
    }
    if (!failure.empty()) {
        throw Error(failure);
    }
    return std::nullopt;
}

} // namespace

std::optional<Paths> choose_files(const std::string& title, const std::optional<FileFilter>& filter,
                                  const std::filesystem::path& folder, const Progress& progress) {
    return ask(filter ? file_dialogs(title, *filter, folder) : folder_dialogs(title, folder), progress);
}

std::filesystem::path choose_file(const std::filesystem::path& suggestion, bool to_open,
                                  const Progress& progress) {
    const std::string start = std::filesystem::absolute(suggestion.empty() ? "." : suggestion);
    const std::string title = to_open ? tr("Find File") : tr("Save As");
    Arguments zenity{"zenity", "--file-selection", "--title=" + title, "--filename=" + start};
    if (!to_open) {
        zenity.emplace_back("--save");
    }
    const auto files = ask({zenity, Arguments{"kdialog", "--title", title,
                                              to_open ? "--getopenfilename" : "--getsavefilename", start}},
                           progress);
    return files && !files->empty() ? files->front() : suggestion;
}

} // namespace relievo
