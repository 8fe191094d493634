#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace relievo::test {

using Words = std::vector<std::string>;

/// An empty folder that is removed afterwards.
class Folder {
public:
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    [[nodiscard]] std::string operator/(const std::string& name) const;
    [[nodiscard]] Words names() const;

private:
    std::filesystem::path path_;
};

std::string read_file(const std::string& file);
std::string write_file(const std::string& file, const std::string& bytes);
/// Replaces every match of a regular expression.
std::string replaced(const std::string& text, const std::string& pattern, const std::string& by);

/// For this process and those that it starts.
void set_variable(const std::string& name, const std::string& value);

/// Under Wine, the tools that check Relievo are still Linux's, and know the paths in `text` by other names.
std::string for_linux(const std::string& text);

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A child process, stopped when this goes. It sees no display unless `environment` names one.
class Process {
public:
    explicit Process(const Words& command, const Words& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] std::string out() const { return read_file(logs_ / "out"); }
    [[nodiscard]] std::string err() const { return read_file(logs_ / "err"); }
    Outcome wait();

private:
    static Words isolated(const Words& command, const Words& environment);

    Folder logs_;
    int id_ = 0;
};

Outcome run(const Words& command, const Words& environment = {});

/// Runs the real program.
Outcome relievo(Words arguments, const Words& environment = {});

/// An environment in which only Mesa answers, so that its overrides take effect.
inline Words mesa_only() {
    return {"__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json"};
}

/// Polls until `condition` holds, or gives up after a minute.
bool eventually(const std::function<bool()>& condition);

inline Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

} // namespace relievo::test
