#pragma once

#include "analysis/difference.hpp"

namespace relievo {

/// A shift between two DEMs, with the NMAD of their differences on stable ground before and after it is
/// removed.
struct Coregistration {
    glm::dvec3 shift{0.0}; ///< As a Comparison has it.
    double nmad_before = 0;
    double nmad_after = 0;
};

/// Stable ground is what lies outside the setup's polygons and has not changed much more than the rest. A
/// shift shows there as differences that follow the slope: Nuth and Kääb, "Co-registration and bias
/// corrections of satellite elevation data sets". It starts from the setup's own. Empty if there is too
/// little such ground.
[[nodiscard]] std::optional<Coregistration> coregister(const DifferenceSetup& setup,
                                                       const Progress& progress = {});

} // namespace relievo
