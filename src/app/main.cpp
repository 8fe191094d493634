#include "app/window_command.hpp"
#include "cli/command_line.hpp"
#include "core/error.hpp"

#include <csignal>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
    using namespace relievo;
    std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then a failed write, like a full disk.
    try {
        const ParsedArguments arguments = parse_command_line(std::vector<std::string>(argv + 1, argv + argc));
        (arguments.run != nullptr ? arguments.run : run_window)(arguments);
        if (std::fflush(stdout) != 0) {
            throw Error("Cannot write to standard output.");
        }
        return 0;
    } catch (const UsageError& error) {
        std::fprintf(stderr, "relievo: %s\nSee relievo --help.\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "relievo: %s\n", describe(error).c_str());
        return 1;
    }
}
