#include "platform/process.hpp"

#include "core/strings.hpp"

#include <langinfo.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>

namespace relievo {

ProcessSetup::ProcessSetup() {
    std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then a failed write, like a full disk.
    // libarchive gives its members' names in the locale's encoding, and all text here is UTF-8.
    // NOLINTBEGIN(concurrency-mt-unsafe): there is no other thread yet.
    if (std::setlocale(LC_CTYPE, "") == nullptr || std::string_view(nl_langinfo(CODESET)) != "UTF-8") {
        std::setlocale(LC_CTYPE, "C.UTF-8");
    }
    // NOLINTEND(concurrency-mt-unsafe)
}

void report_failure(const std::string& message) {
    std::fprintf(stderr, "relievo: %s\n", message.c_str());
}

Milliseconds time_since_process_start() {
    std::ifstream file("/proc/self/stat");
    std::string field;
    std::getline(file, field, ')');
    for (int number = 3; number <= 22; ++number) { // "starttime" in proc(5).
        file >> field;
    }
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec) -
           Seconds(std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

std::filesystem::path environment_path(const char* variable) {
    const char* value = secure_getenv(variable);
    return value != nullptr ? value : "";
}

// By gettext's rules: LANGUAGE counts unless the locale is plain C.
std::vector<std::string> system_languages() {
    std::string locale;
    for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        locale = locale.empty() ? environment_path(variable).string() : locale;
    }
    if (locale.empty() || locale == "C" || locale == "POSIX" || locale.starts_with("C.")) {
        return {};
    }
    const std::string list = environment_path("LANGUAGE").string() + ":" + locale;
    const auto names = split(list, ":");
    return {names.begin(), names.end()};
}

std::filesystem::path program_file() {
    return "/proc/self/exe";
}

std::filesystem::path bundled_data(std::string_view /*library*/) {
    return {};
}

int peak_resident_mib() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<int>(usage.ru_maxrss / 1024);
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void share_one_heap() {
    mallopt(M_ARENA_MAX, 1); // NOLINT(concurrency-mt-unsafe): there is no other thread yet.
}

void release_free_memory() {
    malloc_trim(0);
}

} // namespace relievo
