#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace relievo {

struct FlagHelp {
    std::string names; ///< Such as "-o, --output".
    std::string value_name;
    std::string help;
    std::string group;
    std::vector<std::string> choices; ///< Empty if the value is typed, or is a file.

    [[nodiscard]] std::string long_name() const { return names.substr(names.find("--")); }
    bool operator==(const FlagHelp&) const = default;
};

struct CommandHelp {
    std::string name; ///< Empty for the window.
    std::string usage;
    std::string summary;
    std::string_view groups; ///< Of the shared flags, those that matter most to it. Parted by commas.
    std::vector<FlagHelp> flags;
};

// The window comes first among `commands`, and every other has its flags too.

[[nodiscard]] std::string help_text(std::span<const CommandHelp> commands, const CommandHelp& command);
[[nodiscard]] std::string man_page(std::span<const CommandHelp> commands);
[[nodiscard]] std::string bash_completion(std::span<const CommandHelp> commands);
[[nodiscard]] std::string zsh_completion(std::span<const CommandHelp> commands);
[[nodiscard]] std::string fish_completion(std::span<const CommandHelp> commands);

} // namespace relievo
