#pragma once

#include "cli/command_line.hpp"

namespace relievo {

/// Turns --place, --area, --source and --imagery into the files of the scene. Call it once the other flags
/// have been applied. It does not use the network. Imagery comes unasked only if it is `shown`.
void take_online_flags(ParsedArguments& arguments, bool shown);

/// Throws if a command would fetch what only its scene has named, and it has neither --online nor --offline.
void require_consent(const OnlineArguments& online);

/// The area of --place, with a note of which match that is.
[[nodiscard]] Bounds area_of_place(const std::string& name);

/// Notes the resolution and the rough download, if the DEM is made of tiles from a server.
void print_estimate(const Sources& sources);

} // namespace relievo
