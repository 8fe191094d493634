#include "support/system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <utility>

namespace relievo::test {

void set_variable(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1); // NOLINT(concurrency-mt-unsafe): no other thread is at work.
}

Process::Process(const Words& command, const Words& environment) {
    Words words = isolated(command, environment);
    std::vector<char*> argv;
    for (std::string& word : words) {
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);

    posix_spawn_file_actions_t redirect;
    posix_spawn_file_actions_init(&redirect);
    posix_spawn_file_actions_addopen(&redirect, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&redirect, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int error = posix_spawnp(&id_, argv[0], &redirect, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&redirect);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), command.front());
    }
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), .out = out(), .err = err()};
}

} // namespace relievo::test
