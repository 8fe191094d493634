// Wine can start a Linux program, but cannot wait for it or stop it. So a shell does, and reports in files.
#include "support/system.hpp"

#include <algorithm>
#include <cstdlib>
#include <process.h>
#include <thread>
#include <utility>

namespace relievo::test {
namespace {

std::string shell_word(const std::string& word) {
    return "'" + replaced(word, "'", R"('\'')") + "'";
}

void start_script(const std::string& file, const std::string& script) {
    _spawnl(_P_NOWAIT, "/bin/sh", "sh", for_linux(write_file(file, script)).c_str(), nullptr);
}

int await_number(const std::string& file) {
    while (!read_file(file).ends_with('\n')) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return std::stoi(read_file(file));
}

} // namespace

void set_variable(const std::string& name, const std::string& value) {
    _putenv_s(name.c_str(), value.c_str());
}

Process::Process(const Words& command, const Words& environment) {
    std::string line;
    const bool is_relievo = std::ranges::count(command, RELIEVO_PROGRAM) > 0;
    for (const std::string& word : isolated(command, environment)) {
        line += shell_word(is_relievo ? word : for_linux(word)) + ' ';
    }
    start_script(logs_ / "start",
                 "logs=" + for_linux(logs_ / "") + "\n" + line +
                     ">$logs/out 2>$logs/err &\necho $! >$logs/id\nwait $!\necho $? >$logs/status\n");
    id_ = await_number(logs_ / "id");
}

Process::~Process() {
    if (id_ > 0) {
        start_script(logs_ / "stop", "kill " + std::to_string(id_) + " 2>/dev/null\n");
        await_number(logs_ / "status");
    }
}

Outcome Process::wait() {
    id_ = 0;
    const int status = await_number(logs_ / "status");
    return {.status = status > 128 ? 128 - status : status, .out = out(), .err = err()};
}

} // namespace relievo::test
