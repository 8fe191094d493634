#pragma once

#include "core/heights.hpp"
#include "core/tasks/progress.hpp"
#include "io/source.hpp"
#include "terrain/heights/pyramid_file.hpp"
#include "terrain/heights/samples.hpp"

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

namespace relievo {

struct PyramidOptions {
    /// Bytes for the levels that stay in memory. A DEM that fits is read whole and its overviews are ignored.
    std::size_t budget = std::numeric_limits<std::size_t>::max();
    /// Reads every cell even if there are overviews, so that statistics and residual_error are exact.
    bool exact = false;
    /// The source fetches what is read. Its overviews are then used unless it is small, or is `exact` and
    /// fits.
    bool remote = false;
    /// For a caller that reads only level 0. If that fits, the summary is then a few picked cells, with no
    /// residual_error.
    bool cells_only = false;
    /// Gets ever better small grids of the whole DEM while a large file is scanned, one call at a time.
    std::function<void(Grid<float>)> on_preview;
    /// Gives text that no other heights would, or none if that cannot be told. With it, what a scan of every
    /// cell of a large file has made is kept in the disk cache.
    std::function<std::string()> identity;
    VoidMarkers* markers = nullptr; ///< Those that reading the source informs. They go with `identity`.
};

[[nodiscard]] Grid<float> read_whole(const HeightSource& source, const Progress& progress);

/// A DEM at every level of detail. Coarse levels are held in memory, and fine ones are computed from the
/// source when they are read. Immutable, so any thread may use it.
class Pyramid {
public:
    explicit Pyramid(std::shared_ptr<const HeightSource> source, const PyramidOptions& options = {},
                     const Progress& progress = {});

    [[nodiscard]] glm::ivec2 size() const { return source_->size(); }
    [[nodiscard]] const HeightStats& stats() const { return stats_; }
    [[nodiscard]] const HeightSource& source() const { return *source_; }
    [[nodiscard]] std::shared_ptr<const HeightSource> shared_source() const { return source_; }

    /// The part of `rect` that exists at `level`. May read the file, and throw if that is damaged. A stop
    /// takes effect between strips of it.
    [[nodiscard]] Samples read(int level, const CellRect& rect, const std::stop_token& stop = {}) const;

    /// The same for measuring a mesh against, which needs less sharpness than shading does. It takes the
    /// level's own overview if there is one, and so reads a quarter as much.
    [[nodiscard]] Samples read_roughly(int level, const CellRect& rect,
                                       const std::stop_token& stop = {}) const;

    /// The whole of the finest level, other than 0, that is in memory.
    [[nodiscard]] const Samples& finest_resident() const { return resident_.front(); }

    [[nodiscard]] std::size_t bytes() const;

private:
    /// The stored level that `level` is derived from.
    [[nodiscard]] int base_of(int level) const;
    [[nodiscard]] int summary_level(std::size_t budget) const;
    void scan(int level, const PyramidOptions& options, const Progress& progress);
    /// The summary, from the cache if it is there. False if it is not.
    bool restore(const std::string& key, int level, VoidMarkers& markers);
    void add_coarser_levels(const Progress& progress);
    void skim(const Grid<float>& cells);

    std::shared_ptr<const HeightSource> source_;
    bool use_overviews_ = false;
    HeightStats stats_;
    std::unique_ptr<PyramidFile> cached_; ///< Or null. It has levels finer than the summary.
    std::vector<Samples> resident_;       ///< From the summary up.
};

} // namespace relievo
