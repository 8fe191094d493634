#pragma once

#include "core/tasks/progress.hpp"

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// Another program, found on the PATH and started with no shell. Its standard input and output lead here, and
/// its standard error is kept. It is stopped if it is still running when this goes.
class ChildProcess {
public:
    /// The child can write to `file`, which must exist, as kFile. Unlike its real name, that cannot bring it
    /// back once it has been removed.
    explicit ChildProcess(std::vector<std::string> arguments,
                          const std::filesystem::path& file = "/dev/null");
    static constexpr std::string_view kFile = "/dev/fd/3";
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] bool started() const { return id_ > 0; }

    /// False if it has stopped reading.
    [[nodiscard]] bool write(std::string_view bytes) const;

    struct Result {
        int exit_status = -1; ///< -1 if a signal ended it.
        std::string output;
        std::string errors; ///< Their first few thousand bytes.
    };

    /// Ends its input, and waits for it to exit.
    [[nodiscard]] Result finish(const Progress& progress);

private:
    pid_t id_ = 0;
    int errors_ = -1; ///< A file in memory, which unlike a pipe never fills up.
    int socket_ = -1; ///< Unlike a pipe, it can be written to with no risk of SIGPIPE.
};

} // namespace relievo
