// What commands and GDAL's tools answer, as values.
#pragma once

#include "support/reading.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace relievo::test {

/// Expects a command to succeed, and returns what it prints.
inline std::string printed(const Words& arguments) {
    const Outcome outcome = relievo(arguments);
    EXPECT_EQ(outcome.status, 0) << testing::PrintToString(arguments) << outcome.err;
    return outcome.out;
}

inline nlohmann::json reported(const Words& arguments) {
    return nlohmann::json::parse(printed(arguments + Words{"--json"}));
}

/// A raster's first band as GDAL reads it, with NaN for nodata.
Grid<float> band_of(const std::string& file);

/// The features of a vector file, or of one of its layers, as ogr2ogr gives them in GeoJSON.
inline nlohmann::json features_in(const std::string& file, const Words& options = {}) {
    return nlohmann::json::parse(run(Words{"ogr2ogr", "-f", "GeoJSON", "/vsistdout/", file} + options).out)
        .at("features");
}

/// The number that an SQL query over a vector file gives.
inline double queried(const std::string& file, const std::string& select) {
    return features_in(file, {"-dialect", "sqlite", "-sql", select}).at(0).at("properties").front();
}

} // namespace relievo::test
