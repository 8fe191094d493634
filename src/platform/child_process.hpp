#pragma once

#include "core/tasks/progress.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

/// Another program, found on the PATH and started with no shell. Its standard input and output lead here, and
/// its standard error is kept. It is stopped if it is still running when this goes.
class ChildProcess {
public:
    /// The child can write to `file`, which must exist, by the name that name_for() gives.
    explicit ChildProcess(std::vector<std::string> arguments, const std::filesystem::path& file = {});
    /// Where the system allows, it is one that cannot bring the file back once that has been removed.
    [[nodiscard]] static std::string name_for(const std::filesystem::path& file);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    [[nodiscard]] bool started() const;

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
    struct Native;
    std::unique_ptr<Native> native_;
};

} // namespace relievo
