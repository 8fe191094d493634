#pragma once

#include "core/languages.hpp"
#include "scene/scene.hpp"

#include <glm/vec2.hpp>

#include <exception>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace relievo {

/// The flags that concern the network. No scene file holds them.
struct OnlineArguments {
    std::string place;
    std::string source;
    std::string imagery;
    bool offline = false;
    bool consent = false; ///< To fetch what a scene names.
    Paths from_scene;     ///< The addresses that only the scene names.
};

/// A parsed command line.
struct ParsedArguments {
    void (*run)(const ParsedArguments&) = nullptr; ///< The command. Null asks for the window.
    std::vector<std::filesystem::path> files;
    std::filesystem::path scene_file;
    std::optional<Scene> stored;      ///< As that file has it.
    std::exception_ptr scene_failure; ///< For the window to show: it may have been started with no terminal.
    Scene scene; ///< With no scene file, all of `files` count as its DEM until they have been sorted.
    std::set<std::string> flags; ///< The keys of the scene's options that were given.
    std::filesystem::path output;
    const Language* language = nullptr; ///< If the flag is given.
    bool json = false;
    bool align = false;
    bool heights_only = false; ///< The command has no use for the images, which are then not read.
    MapPoints at;
    std::optional<MapPoint> from;
    std::optional<MapPoint> to;
    std::filesystem::path track;
    int flight_frames = 0;
    bool clear_cache = false;
    OnlineArguments online;
    std::vector<std::string> warnings; ///< About the call itself.
    std::string text;                  ///< The answer to --help or --version.
};

/// `words` leave out the program's name. Throws a UsageError for a wrong call.
[[nodiscard]] ParsedArguments parse_command_line(std::span<const std::string> words);

} // namespace relievo
