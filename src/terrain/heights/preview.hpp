#pragma once

#include "core/clock.hpp"
#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "terrain/heights/samples.hpp"

#include <functional>

namespace relievo {

/// Something to look at while a large file is scanned: first a few scattered cells, then the parts scanned.
class DemPreview {
public:
    /// Publishes the first, coarsest grid before it returns. `scan_level` is the level that improve() gets.
    DemPreview(const HeightSource& source, int scan_level, std::function<void(Grid<float>)> publish,
               const Progress& progress);

    /// Takes in a scanned part, and publishes again if it has not done so lately.
    void improve(const Samples& part);

private:
    std::function<void(Grid<float>)> publish_;
    int stride_ = 1; ///< Scanned samples from one of the preview's to the next.
    Grid<float> heights_;
    Clock::time_point published_;
};

} // namespace relievo
