#include "support/system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <regex>
#include <sstream>
#include <thread>
#include <utility>

namespace relievo::test {

Folder::Folder() {
    std::string name = std::filesystem::temp_directory_path() / "relievo-test-XXXXXX";
    path_ = mkdtemp(name.data());
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Words Folder::names() const {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

std::string read_file(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

std::string write_file(const std::string& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

Process::Process(const Words& command, const Words& environment) {
    Words words = Words{"env",
                        "-u",
                        "DISPLAY",
                        "-u",
                        "WAYLAND_DISPLAY",
                        "-u",
                        "XDG_CURRENT_DESKTOP",
                        "-u",
                        "XDG_CONFIG_HOME",
                        "-u",
                        "XDG_STATE_HOME"} +
                  environment + command;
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

Outcome run(const Words& command, const Words& environment) {
    return Process(command, environment).wait();
}

Outcome relievo(Words arguments, const Words& environment) {
    arguments.insert(arguments.begin(), RELIEVO_PROGRAM);
    return run(arguments, environment);
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (std::chrono::steady_clock::now() < deadline) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return false;
}

std::string replaced(const std::string& text, const std::string& pattern, const std::string& by) {
    return std::regex_replace(text, std::regex(pattern), by);
}

} // namespace relievo::test
