#include "terrain/heights/pyramid.hpp"

#include "core/tasks/parallel.hpp"
#include "terrain/heights/derive.hpp"
#include "terrain/heights/preview.hpp"

#include <atomic>
#include <mutex>
#include <optional>

namespace relievo {
namespace {

/// Overviews or the cache make every level cheap to read, so a summary that is no larger only opens sooner.
constexpr std::size_t kEnoughSamples = 600'000;

/// A view of the whole of a DEM this small needs most of its cells anyway.
constexpr std::size_t kMaxFetchedWhole = 5'000'000;

void preview_from_overview(const HeightSource& source, const std::function<void(Grid<float>)>& publish) {
    if (const int level = level_within(source.size(), 100'000); level > 0 && source.has_level(level)) {
        publish(source.read(level, full_rect(level_size(source.size(), level))));
    }
}

/// Heights and residual_error, for `level` and every level above it.
std::size_t bytes_from(int level, glm::ivec2 cells) {
    return area(level_size(cells, level)) * 2 * sizeof(float) * 4 / 3;
}

struct Tally {
    HeightRange range;
    std::size_t valid = 0;
    std::size_t cells = 0;

    void include(std::span<const float> row) {
        range.include(range_of(row));
        valid += row.size() - count_voids(row);
        cells += row.size();
    }

    void include(const Tally& other) {
        range.include(other.range);
        valid += other.valid;
        cells += other.cells;
    }

    [[nodiscard]] HeightStats stats(bool exact) const {
        return {range, static_cast<double>(valid) / static_cast<double>(cells), exact};
    }
};

} // namespace

Grid<float> read_whole(const HeightSource& source, const Progress& progress) {
    constexpr int kRows = 256;
    auto cells = Grid<float>::unfilled(source.size());
    const int strips = divide_up(cells.rows(), kRows);
    std::atomic<int> done = 0;
    parallel_for(strips, [&](int i) {
        const CellRect strip{{0, i * kRows}, {cells.columns(), std::min((i + 1) * kRows, cells.rows())}};
        cells.paste(source.read(0, strip), full_rect(strip.size()), strip.begin);
        progress.report(static_cast<double>(++done) / strips);
    });
    return cells;
}

Pyramid::Pyramid(std::shared_ptr<const HeightSource> source, const PyramidOptions& options,
                 const Progress& progress)
    : source_(std::move(source)) {
    const bool fits =
        (area(size()) * sizeof(float)) + (options.cells_only ? 0 : bytes_from(1, size())) <= options.budget;
    const bool streamed =
        options.remote && source_->has_level(1) &&
        (!fits || (!options.exact && !options.cells_only && area(size()) > kMaxFetchedWhole));
    const bool read_first = fits && !streamed && source_->resident() == nullptr;
    if (read_first) {
        if (options.remote && options.on_preview) {
            preview_from_overview(*source_, options.on_preview);
        }
        source_ = std::make_shared<MemoryHeights>(read_whole(*source_, progress.part(0, 0.7)));
    }
    use_overviews_ = !options.exact || streamed;
    if (options.cells_only && source_->resident() != nullptr) {
        skim(*source_->resident());
        add_coarser_levels(progress);
        return;
    }
    const int level = summary_level(options.budget);
    const bool worth_keeping = options.identity && source_->resident() == nullptr && base_of(level) == 0;
    const std::string identity = worth_keeping ? options.identity() : "";
    const std::string key = identity.empty() ? "" : identity + "\nlevel " + std::to_string(level);
    const bool restored = !key.empty() && restore(key, level, *options.markers);
    if (!restored) {
        scan(level, options, progress.part(read_first ? 0.7 : 0, 1));
    }
    add_coarser_levels(progress);
    if (!key.empty() && !restored) {
        PyramidFile::store(key, resident_, {stats_, options.markers->state()});
    }
}

bool Pyramid::restore(const std::string& key, int level, VoidMarkers& markers) {
    auto file = PyramidFile::find(key, size(), level);
    const int coarse = level_within(size(), kEnoughSamples, level);
    auto summary = file ? file->read(coarse, full_rect(level_size(size(), coarse))) : std::nullopt;
    if (!summary) {
        return false;
    }
    resident_.push_back(std::move(*summary));
    stats_ = file->findings().stats;
    markers.restore(file->findings().markers);
    cached_ = std::move(file);
    return true;
}

void Pyramid::add_coarser_levels(const Progress& progress) {
    // Up to a single quad; and patches read level 2 of even the smallest DEM.
    while (area(resident_.back().rect.size()) > 4 || resident_.back().level < 2) {
        progress.throw_if_cancelled();
        const Samples& top = resident_.back();
        resident_.push_back(downsample(top, full_rect(level_size(size(), top.level + 1)), size()));
    }
}

int Pyramid::base_of(int level) const {
    int base = use_overviews_ ? level - 1 : 0;
    while (!source_->has_level(base)) {
        --base;
    }
    return base;
}

int Pyramid::summary_level(std::size_t budget) const {
    // Level 1 of a large DEM is soon derived from cells that are in memory, and would take half as much
    // again.
    constexpr std::size_t kLargeCells = 5'000'000;
    int level = source_->resident() != nullptr && area(size()) > kLargeCells ? 2 : 1;
    while (bytes_from(level, size()) > budget) {
        ++level;
    }
    while (area(level_size(size(), level)) > kEnoughSamples && base_of(level + 1) > base_of(level)) {
        ++level;
    }
    return level;
}

void Pyramid::scan(int level, const PyramidOptions& options, const Progress& progress) {
    const int base = base_of(level);
    const int shift = level - base;
    const glm::ivec2 samples = level_size(size(), level);
    const CellRect stored = full_rect(level_size(size(), base));
    Samples& summary = resident_.emplace_back(
        Samples{level, full_rect(samples), Grid<float>::unfilled(samples), Grid<float>::unfilled(samples)});

    std::optional<DemPreview> preview;
    if (options.on_preview && base == 0 && source_->resident() == nullptr) {
        preview.emplace(*source_, level, options.on_preview, progress);
    }

    // Blocks are wide because a striped file decodes whole rows, and tall because their margins are read
    // twice.
    const int block_rows = std::clamp(stored.end.y / 8, 256, 4096);
    const glm::ivec2 block = glm::max(glm::ivec2(16384, block_rows) >> shift, 16);
    const glm::ivec2 blocks = glm::max((samples + block / 2) / block, 1);
    std::mutex mutex;
    Tally total;
    std::atomic<std::size_t> done = 0;
    const auto scan_block = [&](int i) {
        const glm::ivec2 index(i % blocks.x, i / blocks.x);
        const CellRect rect{index * block,
                            glm::mix((index + 1) * block, samples, glm::equal(index + 1, blocks))};
        const CellRect owned = CellRect{rect.begin << shift, rect.end << shift}.clipped(stored);
        Tally tally;
        const Samples part =
            derive(*source_, base, level, rect, [&](const CellRect& at, const Grid<float>& strip) {
                const CellRect counted = at.clipped(owned);
                for (int y = counted.begin.y; y < counted.end.y; ++y) {
                    tally.include(
                        strip.row(y - at.begin.y).subspan(counted.begin.x - at.begin.x, counted.size().x));
                }
                done += counted.empty() ? 0 : area(counted.size());
                progress.report(static_cast<double>(done) / static_cast<double>(area(stored.size())));
            });
        summary.heights.paste(part.heights, full_rect(rect.size()), rect.begin);
        summary.residual_error.paste(part.residual_error, full_rect(rect.size()), rect.begin);

        const std::scoped_lock lock(mutex);
        total.include(tally);
        if (preview) {
            preview->improve(part);
        }
    };
    parallel_for(blocks.x * blocks.y, scan_block, kMaxScanThreads);
    stats_ = total.stats(base == 0);
}

void Pyramid::skim(const Grid<float>& cells) {
    const int level = level_within(size(), 100'000, 1); // As many as a DemSummary reads, or more.
    const glm::ivec2 samples = level_size(size(), level);
    Samples& summary = resident_.emplace_back(
        Samples{level, full_rect(samples), Grid<float>(samples), Grid<float>(samples)});
    std::vector<Tally> tallies(samples.y);
    parallel_for(samples.y, [&](int y) {
        for (int row = y << level; row < std::min((y + 1) << level, cells.rows()); ++row) {
            tallies[y].include(cells.row(row));
        }
        for (int x = 0; x < samples.x; ++x) {
            summary.heights(x, y) = cells[glm::min(glm::ivec2(x, y) << level, size() - 1)];
        }
    });
    Tally total;
    std::ranges::for_each(tallies, [&](const Tally& tally) { total.include(tally); });
    stats_ = total.stats(true);
}

Samples Pyramid::read(int level, const CellRect& rect, const std::stop_token& stop) const {
    throw_if_stopped(stop);
    const CellRect present = rect.clipped(full_rect(level_size(size(), level)));
    if (level == 0) {
        return {.rect = present, .heights = source_->read(0, present)};
    }
    if (level >= finest_resident().level) {
        return resident_.at(level - finest_resident().level).crop(present);
    }
    if (auto stored =
            cached_ && level >= cached_->first_level() ? cached_->read(level, present) : std::nullopt) {
        return std::move(*stored);
    }
    return derive(*source_, base_of(level), level, present,
                  [&](const CellRect&, const Grid<float>&) { throw_if_stopped(stop); });
}

Samples Pyramid::read_roughly(int level, const CellRect& rect, const std::stop_token& stop) const {
    if (level == 0 || level >= finest_resident().level || base_of(level + 1) != level) {
        return read(level, rect, stop);
    }
    throw_if_stopped(stop);
    return from_overview(*source_, level, rect.clipped(full_rect(level_size(size(), level))));
}

std::size_t Pyramid::bytes() const {
    std::size_t total = source_->resident() != nullptr ? source_->resident()->bytes() : 0;
    for (const Samples& level : resident_) {
        total += level.heights.bytes() + level.residual_error.bytes();
    }
    return total;
}

} // namespace relievo
