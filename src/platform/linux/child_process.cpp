#include "platform/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <csignal>
#include <sys/mman.h>
#include <utility>

namespace relievo {

struct ChildProcess::Native {
    pid_t id = 0;
    int errors =
        memfd_create("stderr", MFD_CLOEXEC); ///< A file in memory, which unlike a pipe never fills up.
    int socket = -1;                         ///< Unlike a pipe, it can be written to with no risk of SIGPIPE.
};

std::string ChildProcess::name_for(const std::filesystem::path& /*file*/) {
    return "/dev/fd/3";
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, const std::filesystem::path& file)
    : native_(std::make_unique<Native>()) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);

    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return;
    }
    posix_spawn_file_actions_t redirect;
    posix_spawn_file_actions_init(&redirect);
    posix_spawn_file_actions_adddup2(&redirect, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&redirect, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&redirect, native_->errors, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&redirect, 3, file.empty() ? "/dev/null" : file.c_str(), O_WRONLY, 0);
    if (posix_spawnp(&native_->id, argv[0], &redirect, nullptr, argv.data(), environ) != 0) {
        native_->id = 0;
    }
    posix_spawn_file_actions_destroy(&redirect);
    close(ends[1]);
    native_->socket = ends[0];
}

ChildProcess::~ChildProcess() {
    if (started()) {
        kill(native_->id, SIGKILL);
        waitpid(native_->id, nullptr, 0);
    }
    close(native_->socket);
    close(native_->errors);
}

bool ChildProcess::started() const {
    return native_->id > 0;
}

bool ChildProcess::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(native_->socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent <= 0) {
            return false;
        }
        bytes.remove_prefix(sent);
    }
    return true;
}

ChildProcess::Result ChildProcess::finish(const Progress& progress) {
    assert(started());
    shutdown(native_->socket, SHUT_WR);
    Result result;
    for (bool open = true; open;) {
        progress.throw_if_cancelled();
        if (pollfd readable{.fd = native_->socket, .events = POLLIN}; poll(&readable, 1, 100) > 0) {
            std::array<char, 4096> chunk{};
            const ssize_t count = read(native_->socket, chunk.data(), chunk.size());
            open = count > 0;
            result.output.append(chunk.data(), open ? count : 0);
        }
    }
    int status = 0;
    if (waitpid(std::exchange(native_->id, 0), &status, 0) > 0 && WIFEXITED(status)) {
        result.exit_status = WEXITSTATUS(status);
    }
    std::array<char, 4096> errors{};
    result.errors.assign(errors.data(),
                         std::max<ssize_t>(0, pread(native_->errors, errors.data(), errors.size(), 0)));
    return result;
}

} // namespace relievo
