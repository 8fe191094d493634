#pragma once

#include "core/image.hpp"
#include "mesh/solid.hpp"

#include <string>

namespace relievo::test {

struct ThreeMfPart {
    std::string name;
    Rgba colour;
    bool manifold = false;
    Solid solid;
};

/// As lib3mf reads it, strictly. Throws if that fails or warns, or if the unit is not the millimetre.
std::vector<ThreeMfPart> read_3mf(const std::string& file);

} // namespace relievo::test
