#include "support/system.hpp"

#include "core/path_syntax.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>
#include <regex>
#include <sstream>
#include <thread>

namespace relievo::test {

Folder::Folder() {
    const std::filesystem::path all = kOnWindows ? "Z:/tmp" : std::filesystem::temp_directory_path();
    while (path_.empty() || !create_directory(path_)) {
        path_ = all / ("relievo-test-" + std::to_string(std::random_device{}()));
    }
}

std::string Folder::operator/(const std::string& name) const {
    return generic_text(path_ / name);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Words Folder::names() const {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
        names.push_back(entry.path().filename().string());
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

std::string for_linux(const std::string& text) {
    return kOnWindows ? replaced(text, "Z:/tmp", "/tmp") : text;
}

Words Process::isolated(const Words& command, const Words& environment) {
    Words words{"env"};
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "XDG_CONFIG_HOME",
                                 "XDG_STATE_HOME", "FONTCONFIG_FILE"}) {
        words = words + Words{"-u", variable};
    }
    return words + environment + command;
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
