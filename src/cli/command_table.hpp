#pragma once

#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <functional>
#include <span>

namespace relievo {

struct Subcommand {
    std::string_view name;
    std::string_view synopsis;
    std::string_view summary;
    std::string_view groups; ///< Of the shared options, those that its help lists.
    bool needs_file;
    void (*run)(const ParsedArguments&);
    void (*add_options)(CLI::App&, ParsedArguments&); ///< Those that it alone has.
};

/// The first has no name, and opens the window.
[[nodiscard]] std::span<const Subcommand> subcommands();

using Setter = std::function<void(std::string_view)>;

/// A flag with a value, whose name goes before any UsageError from `set`. With `clear` it may be repeated,
/// and otherwise the last one counts.
CLI::Option* add_value(CLI::App& app, const std::string& flags, const std::string& value_name,
                       const std::string& help, Setter set, const std::function<void()>& clear = {});

} // namespace relievo
