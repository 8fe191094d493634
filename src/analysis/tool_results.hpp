#pragma once

#include "analysis/flood.hpp"
#include "analysis/probe.hpp"
#include "analysis/profile.hpp"
#include "analysis/viewshed.hpp"
#include "terrain/overlay.hpp"

#include <memory>
#include <string>

namespace relievo {

/// The latest answer to a question that may have changed since.
template <class Value>
struct QueryResult {
    std::shared_ptr<const Value> value;
    std::string error;              ///< Instead of a value.
    std::optional<double> progress; ///< While a newer one is on its way.
};

/// What the tools have found about the open DEM.
struct ToolResults {
    std::optional<GroundMetric> metric; ///< Empty, like the rest, while the DEM is a preview.
    std::optional<Probe> probe;
    QueryResult<Profile> profile;
    QueryResult<Viewshed> viewshed;
    QueryResult<Flood> flood;
    std::vector<QueryResult<Overlay>> overlays; ///< One for each file of the ToolInputs.

    [[nodiscard]] std::vector<std::shared_ptr<const Overlay>> placed_overlays() const {
        std::vector<std::shared_ptr<const Overlay>> placed;
        for (const QueryResult<Overlay>& overlay : overlays) {
            if (overlay.value) {
                placed.push_back(overlay.value);
            }
        }
        return placed;
    }
};

/// The caveat for a result that did not use every cell, or else nothing.
[[nodiscard]] inline std::string coarseness_of(const CellMask& mask) {
    const std::string side = std::to_string(1 << mask.level);
    return mask.level == 0 ? "" : "From cells averaged " + side + " × " + side;
}

} // namespace relievo
