#include "app/window_command.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/language_choice.hpp"
#include "core/error.hpp"
#include "core/tasks/thread_pool.hpp"
#include "io/remote/http_client.hpp"
#include "platform/process.hpp"

#include <cstdio>
#include <string>
#include <vector>

namespace relievo {
namespace {

/// Returns the exit status.
int run(const std::vector<std::string>& words) {
    set_language(language_for(words));
    try {
        const ParsedArguments arguments = parse_command_line(words);
        HttpClient::shared().set_offline(arguments.online.offline);
        std::ranges::for_each(arguments.warnings, print_warning);
        (arguments.run != nullptr ? arguments.run : run_window)(arguments);
        if (std::fflush(stdout) != 0) {
            throw Error(tr("Cannot write to standard output."));
        }
        return 0;
    } catch (const UsageError& error) {
        report_failure(tr("{}\nSee relievo --help.", error.what()));
        return 2;
    } catch (const std::exception& error) {
        report_failure(describe(error));
        return 1;
    }
}

} // namespace
} // namespace relievo

int main(int argc, char** argv) {
    const relievo::ProcessSetup setup;
    const int status = relievo::run({argv + 1, argv + argc});
    relievo::ThreadPool::shared().finish();
    return status;
}
