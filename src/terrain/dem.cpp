#include "terrain/dem.hpp"

#include "core/error.hpp"
#include "geo/geodesy.hpp"
#include "terrain/heights/collar.hpp"
#include "terrain/heights/terraces.hpp"
#include "terrain/heights/void_fill.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

class RescaledHeights final : public HeightSource {
public:
    RescaledHeights(std::shared_ptr<const HeightSource> source, double scale, double offset)
        : source_(std::move(source)), scale_(scale), offset_(offset) {}

    [[nodiscard]] glm::ivec2 size() const override { return source_->size(); }
    [[nodiscard]] bool has_level(int level) const override { return source_->has_level(level); }
    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override {
        Grid<float> heights = source_->read(level, rect);
        for (float& height : heights.cells()) {
            height = static_cast<float>((height * scale_) + offset_);
        }
        return heights;
    }

private:
    std::shared_ptr<const HeightSource> source_;
    double scale_;
    double offset_;
};

bool within_unit(const HeightRange& range) {
    return range.low >= 0 && range.high <= 1;
}

/// Each step that changes the heights builds the pyramid again. An ordinary DEM takes only the first.
class Scanner {
public:
    Scanner(const OpenedDem& file, const DemImport& import, const ScanOptions& options, Progress progress)
        : file_(&file), import_(&import), options_(&options), progress_(std::move(progress)),
          heights_(file.heights), level_step_(file.level_step), exact_(options.exact), dem_(start_dem()) {}

    std::shared_ptr<const Dem> run() && {
        scan_stored();
        settle_kind();
        dem_.unrepaired = dem_.nearest = dem_.pyramid->shared_source();
        treat_voids();
        treat_terraces();
        const auto& cell_m = dem_.georeference.cell_m;
        dem_.summary = summarize(*dem_.pyramid, cell_m.value_or(glm::dvec2(1)),
                                 cell_m && dem_.kind == HeightKind::Measured);
        dem_.cell_sizes = measure_cells(dem_.georeference, dem_.globe.get());
        return std::make_shared<Dem>(std::move(dem_));
    }

private:
    [[nodiscard]] Dem start_dem() const {
        return {.name = short_name(file_->files),
                .size = file_->heights->size(),
                .georeference = file_->georeference,
                .globe = Globe::of(file_->georeference),
                .notes = file_->notes,
                .bands = file_->bands,
                .variables = file_->variables,
                .table = file_->table};
    }

    [[nodiscard]] HeightKind natural_kind(const HeightRange& range) const {
        return file_->kind.value_or(within_unit(range) ? HeightKind::Heightmap : HeightKind::Measured);
    }

    /// `last` says that no more steps are expected, so that this one may fill the progress bar.
    void build(std::shared_ptr<const HeightSource> heights, bool last,
               std::function<void(Grid<float>)> on_preview = {}) {
        // A filled DEM keeps the unfilled pyramid too.
        const PyramidOptions options{.budget = options_->budget / (import_->fill_voids ? 2 : 1),
                                     .exact = exact_,
                                     .remote = file_->remote,
                                     .cells_only = options_->cells_only && !import_->fill_voids,
                                     .on_preview = std::move(on_preview),
                                     .identity = [this] { return identity(); },
                                     .markers = file_->markers.get()};
        const double end = last ? 1 : (1 + done_) / 2;
        heights_ = std::move(heights);
        dem_.pyramid.reset();
        dem_.pyramid =
            std::make_shared<Pyramid>(heights_, options, progress_.part(last && done_ == 1 ? 0 : done_, end));
        done_ = end;
    }

    /// Of the heights that are being built. Filled voids depend on the pyramid before, and are never kept.
    [[nodiscard]] std::string identity() const {
        const std::string file = options_->identity && !import_->fill_voids ? options_->identity() : "";
        const VoidMarkers::State markers = file_->markers->state();
        return file.empty()
                   ? ""
                   : fmt::format("{}\nmarkers {} {}\n{}", file, markers.real,
                                 fmt::join(std::span(markers.assumed).first(markers.assumed_count), " "),
                                 changes_);
    }

    void publish_preview(Grid<float> heights) const {
        Dem preview = start_dem();
        preview.unrepaired = preview.nearest = std::make_shared<MemoryHeights>(std::move(heights));
        preview.pyramid = std::make_shared<Pyramid>(preview.unrepaired);
        preview.kind = natural_kind(preview.pyramid->stats().range);
        if (!preview.pyramid->stats().range.empty()) {
            preview.summary =
                summarize(*preview.pyramid,
                          preview.georeference.cell_m.value_or(glm::dvec2(1)) * glm::dvec2(preview.size - 1) /
                              glm::dvec2(preview.pyramid->size() - 1),
                          false);
            options_->on_preview(std::make_shared<Dem>(std::move(preview)));
        }
    }

    void scan_stored() {
        std::function<void(Grid<float>)> on_preview;
        if (options_->on_preview) {
            on_preview = [this](Grid<float> heights) { publish_preview(std::move(heights)); };
        }
        build(heights_, !file_->eight_bit && !import_->fill_voids, on_preview);
        VoidMarkers& markers = *file_->markers;
        if (!dem_.pyramid->stats().exact &&
            (markers.found_undeclared() || dem_.pyramid->stats().range.empty())) {
            exact_ = true;
            markers.forget_range();
            build(heights_, true, on_preview);
        }
        if (markers.keep_real_heights()) {
            build(heights_, true);
        }
        if (dem_.pyramid->stats().range.empty()) {
            throw file_error("open", file_->file, tr("every cell is void"));
        }
        if (file_->scaling && !import_->nodata &&
            import_->kind.value_or(natural_kind(dem_.pyramid->stats().range)) == HeightKind::Measured) {
            look_for_markers(*file_->scaling);
        }
        markers.add_notes(dem_.notes);
        if (options_->exact && !dem_.pyramid->stats().exact) {
            dem_.notes.add(
                Topic::Files,
                tr("It is too large to fetch whole, so its range and voids are estimated from overviews"));
        }
    }

    void look_for_markers(glm::dvec2 scaling) {
        for (std::size_t i = 0; i < VoidMarkers::State::kMaxAssumed; ++i) {
            const auto marker = find_detached_marker(*dem_.pyramid, scaling, dem_.notes);
            if (!marker) {
                break;
            }
            file_->markers->assume(*marker);
            exact_ = true;
            build(heights_, true);
        }
        doubt_blended_markers(*dem_.pyramid, scaling, *file_->markers, dem_.notes);
    }

    void settle_kind() {
        const HeightRange range = dem_.pyramid->stats().range;
        const HeightKind natural = natural_kind(range);
        const bool ranged = import_->elevation_range && import_->kind != HeightKind::Heightmap;
        dem_.kind = ranged ? HeightKind::Measured : import_->kind.value_or(natural);
        if (ranged || dem_.kind == HeightKind::Heightmap) {
            dem_.notes.remove(Topic::HeightUnit);
        }
        if (!ranged && dem_.kind == HeightKind::Measured) {
            dem_.notes.add(Topic::Kind, tr("Measured: values are elevations"), kRoutine);
            const Georeference& place = dem_.georeference;
            if (place.on_earth && !place.crs.empty() && (range.low < -12'000 || range.high > 10'000)) {
                dem_.notes.add(Topic::HeightUnit,
                               tr("Heights from {:g} to {:g} m are beyond any on Earth: the unit or "
                                  "the nodata value may be wrong",
                                  range.low, range.high),
                               kWarning);
            }
            return;
        }
        const bool grey = natural == HeightKind::Heightmap || within_unit(range);
        const glm::dvec2 from = grey ? glm::dvec2(0, 1) : glm::dvec2(range.low, range.high);
        const glm::dvec2 to = ranged ? *import_->elevation_range : glm::dvec2(0, 1);
        const std::string values = grey ? tr("black to white") : tr("{:g} to {:g}", from[0], from[1]);
        dem_.notes.add(Topic::Kind,
                       ranged ? tr("Values from {} are given as {:g} to {:g} m", values, to[0], to[1])
                              : tr("A heightmap with no units, from {}", values));
        if (from != to) {
            const double scale = from[1] > from[0] ? (to[1] - to[0]) / (from[1] - from[0]) : 0;
            level_step_ *= scale;
            changes_ += fmt::format("rescaled {} {}\n", scale, to[0] - (from[0] * scale));
            build(std::make_shared<RescaledHeights>(heights_, scale, to[0] - (from[0] * scale)), true);
        }
    }

    void treat_voids() {
        const double voids = 1 - dem_.pyramid->stats().valid_fraction;
        if (voids == 0) {
            dem_.notes.add(Topic::Voids, tr("No voids"), kRoutine);
            return;
        }
        dem_.notes.add(Topic::Voids, tr("{:.3g}% of the cells{} have no data, and are {}", 100 * voids,
                                        file_->turned ? tr(", with the corners round the rotated grid,") : "",
                                        import_->fill_voids ? tr("filled") : tr("holes")));
        if (import_->fill_voids && !options_->as_stored) {
            build(with_every_void_filled(dem_.pyramid), true);
            dem_.nearest = dem_.pyramid->shared_source();
        }
    }

    void treat_terraces() {
        const bool automatic = !import_->smooth_terraces;
        // The survey would fetch blocks from all over the finest level.
        const bool streamed = file_->remote && dem_.unrepaired->resident() == nullptr;
        const std::optional<TerraceLevels> levels = streamed ? std::nullopt : find_levels(*dem_.unrepaired);
        // Levels may be further apart than the format's, as when 8 bits were saved as 16.
        const auto step = static_cast<float>(
            levels && !file_->eight_bit ? std::max<double>(levels->min_step, level_step_) : level_step_);
        const bool smooth = import_->smooth_terraces.value_or(file_->eight_bit) && step > 0;
        if (levels && levels->count > 1) {
            const auto count = levels->count;
            dem_.notes.add(
                Topic::Levels,
                tr("Only {} height levels{}", levels->exact ? fmt::to_string(count) : tr("about {}", count),
                   smooth ? tr(", smoothed by half a level at most") : tr(", which may show as terraces")));
        } else if (step > 0) {
            dem_.notes.add(Topic::Levels,
                           tr("Heights come in steps of {}{}",
                              dem_.kind == HeightKind::Measured ? fmt::format("{:.3g} m", step)
                                                                : fmt::format("1/{:.0f}", 1 / step),
                              smooth ? tr(", smoothed by half a step at most") : ""),
                           smooth ? kNotable : kRoutine);
        } else if (!automatic) {
            dem_.notes.add(Topic::Levels, tr("Heights have no steps to smooth"));
        }
        if (!smooth || options_->as_stored) {
            return;
        }
        // From the file's own samples, which are smaller than the pyramid's copy of them.
        const bool filled = dem_.nearest != dem_.unrepaired;
        if (!filled) {
            dem_.unrepaired = dem_.nearest = heights_;
        }
        const HeightStats stats = dem_.pyramid->stats();
        const HeightRange anything{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
        changes_ += fmt::format("smoothed {} {}\n", step, stats.exact);
        build(with_terraces_smoothed(dem_.nearest, step, stats.exact ? stats.range : anything), true);
        dem_.nearest = automatic ? dem_.nearest : dem_.pyramid->shared_source();
    }

    const OpenedDem* file_;
    const DemImport* import_;
    const ScanOptions* options_;
    Progress progress_;
    std::shared_ptr<const HeightSource> heights_; ///< What the pyramid was built from.
    std::string changes_;                         ///< What has been done to the file's heights to give those.
    double level_step_;
    bool exact_;
    double done_ = 0;
    Dem dem_;
};

} // namespace

CellPoint Dem::locate(MapPoint map) const {
    const CellPoint cell = georeference.cell_of(map);
    if (!georeference.footprint().contains(cell)) {
        const glm::dvec2 from = georeference.to_map({0, 0});
        const glm::dvec2 to = georeference.to_map(CellPoint(size - 1));
        throw Error(tr("{},{} is outside the DEM, which runs from {:.10g},{:.10g} to {:.10g},{:.10g}{}.",
                       map.x, map.y, from.x, from.y, to.x, to.y,
                       georeference.degrees ? tr(", longitude first") : ""));
    }
    return cell;
}

float Dem::cell_at(UvPoint uv) const {
    const glm::ivec2 cell(glm::round(glm::clamp(uv, 0.0, 1.0) * glm::dvec2(unrepaired->size() - 1)));
    return unrepaired->read(0, {cell, cell + 1})(0, 0);
}

std::shared_ptr<const Dem> scan_dem(const OpenedDem& file, const DemImport& import,
                                    const ScanOptions& options, const Progress& progress) {
    return Scanner(file, import, options, progress).run();
}

} // namespace relievo
