#include "io/formats/lidar/point_cloud.hpp"

#include "core/heights.hpp"
#include "core/round_step.hpp"
#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"
#include "io/formats/lidar/gaps.hpp"
#include "io/import_error.hpp"

#include <mutex>
#include <numeric>

namespace relievo {
namespace {

/// Gridding takes about 15 bytes a cell for heights and 30 for colours.
constexpr double kMaxHeightCells = 1 << 24;
constexpr double kMaxColourCells = 1 << 23;
constexpr double kPulsesACell = 2;

/// Up to a number such as 0.4, 1.5 or 20.
double rounded_up(double spacing) {
    const double step = round_step(spacing / 2);
    return std::ceil((spacing / step) - 1e-9) * step;
}

struct FilePart {
    const LasHeader* file;
    std::uint64_t first;
    std::uint64_t count;
};

/// A LAZ file is usually compressed in chunks of 50,000 points, and a part starts on one.
std::vector<FilePart> parts_of(const std::vector<LasHeader>& files) {
    std::vector<FilePart> parts;
    for (const LasHeader& file : files) {
        const std::uint64_t length = 50'000 * std::max<std::uint64_t>(file.points / 400'000, 10);
        for (std::uint64_t first = 0; first < file.points; first += length) {
            parts.push_back({&file, first, std::min(length, file.points - first)});
        }
    }
    return parts;
}

} // namespace

PointCloud::PointCloud(LasHeader file, const DemImport& import, bool colours)
    : files_{std::move(file)}, returns_(import.returns), asked_spacing_(import.grid_spacing),
      colours_(colours) {
    const LasHeader& first = files_.front();
    header = {.file = first.file,
              .format = first.compressed ? tr("LAZ point cloud") : tr("LAS point cloud"),
              .bands = {{.unit = first.height_unit}}};
    if (colours) {
        if (!first.colour_offset()) {
            throw file_error("open", first.file, tr("its points have no colours"));
        }
        header.bands = {{SampleType::UInt8, Band::Role::Red},
                        {SampleType::UInt8, Band::Role::Green},
                        {SampleType::UInt8, Band::Role::Blue}};
    }
    lay_out(first.bounds);
}

std::uint64_t PointCloud::total(std::uint64_t LasHeader::* count) const {
    return std::transform_reduce(files_.begin(), files_.end(), std::uint64_t{0}, std::plus(),
                                 std::mem_fn(count));
}

bool PointCloud::absorb(const PointCloud& other) {
    const LasHeader& file = other.files_.front();
    if (file.crs != files_.front().crs || file.height_unit != files_.front().height_unit) {
        return false;
    }
    files_.push_back(file);
    Bounds both = bounds_;
    both.include(file.bounds);
    lay_out(both);
    return true;
}

void PointCloud::lay_out(const Bounds& bounds) {
    bounds_ = bounds.area() > 0 ? bounds : Bounds{bounds.low, bounds.low + 1.0};
    double covered = 0;
    std::ranges::for_each(files_, [&](const LasHeader& file) { covered += file.bounds.area(); });
    covered = covered > 0 ? std::min(covered, bounds_.area()) : bounds_.area();
    const double natural = std::sqrt(kPulsesACell * covered / static_cast<double>(total(&LasHeader::pulses)));
    const double finest = std::max(std::sqrt(bounds_.area() / (colours_ ? kMaxColourCells : kMaxHeightCells)),
                                   std::max(bounds_.size().x, bounds_.size().y) / (1 << 19));
    coarsened_ = !asked_spacing_ && finest > natural;

    // Cells lie on whole multiples of the spacing, as those of a published DEM do.
    const double spacing = asked_spacing_.value_or(rounded_up(std::max(natural, finest)));
    const glm::dvec2 first = glm::floor(bounds_.low / spacing);
    const glm::dvec2 end = glm::floor(bounds_.high / spacing) + 1.0;
    header.size = checked_size(header.file, end - first, kMaxDecodedCells);
    header.frame = MapFrame::from(glm::dvec2(first.x, end.y) * spacing, glm::dvec2(spacing));
    header.frame->crs = files_.front().crs;
}

Bounds PointCloud::for_each_point(const auto& add, const Progress& progress) const {
    const std::vector<FilePart> parts = parts_of(files_);
    const auto points = static_cast<double>(total(&LasHeader::points));
    const glm::dvec2 corner = header.frame->corner;
    const double per_unit = 1 / header.frame->step[0].x;
    const Bounds grid{glm::dvec2(0), header.size};
    std::mutex mutex;
    Bounds found;
    double done = 0;
    const auto add_batch = [&](std::span<const LidarPoint> batch) {
        const std::scoped_lock lock(mutex);
        for (const LidarPoint& point : batch) {
            found.include(point.place);
            if (const glm::dvec2 at = (point.place - corner) * glm::dvec2(per_unit, -per_unit);
                grid.contains(at)) {
                add(glm::min(glm::ivec2(at), header.size - 1), point);
            }
        }
        progress.report((done += static_cast<double>(batch.size())) / points);
    };
    parallel_for(static_cast<int>(parts.size()),
                 [&](int i) { read_las_points(*parts[i].file, parts[i].first, parts[i].count, add_batch); });
    return found;
}

void PointCloud::load(const Progress& progress) {
    if (colours_) {
        load_colours(progress);
        return;
    }
    load_heights(true, progress);
    header.notes.add(Topic::Gridding,
                     tr("{} points{}, on a grid with a spacing of {:.4g}{}",
                        with_thousands(static_cast<std::int64_t>(total(&LasHeader::points))),
                        files_.size() > 1 ? tr(" from {} files", files_.size()) : "", header.frame->step[0].x,
                        coarsened_ ? tr(", which is coarser than the points, to save memory") : ""));
}

void PointCloud::load_heights(bool trust_bounds, const Progress& progress) {
    // Whether the points are classified shows only at the end, so both surfaces are made.
    Grid<float> ground(header.size);
    Grid<std::uint16_t> counts(header.size);
    Grid<float> highest(header.size, kVoid);
    const Bounds found = for_each_point(
        [&](glm::ivec2 cell, const LidarPoint& point) {
            highest[cell] = valid_max(point.height, highest[cell]);
            if (point.ground && counts[cell] < std::numeric_limits<std::uint16_t>::max()) {
                ground[cell] += (point.height - ground[cell]) / static_cast<float>(++counts[cell]);
            }
        },
        progress.part(0, 0.95));
    if (found.area() == 0) {
        throw file_error("open", header.file, tr("apart from noise, its points cover no area"));
    }
    // The header's bounds may be out of date, or reach out to noise.
    if (const double shared = found.intersection(bounds_).area();
        trust_bounds && shared < std::max(0.999 * found.area(), bounds_.area() / 2)) {
        ground = highest = {};
        counts = {};
        lay_out(found);
        load_heights(false, progress);
        return;
    }

    const bool classified = std::ranges::any_of(counts.cells(), [](int count) { return count > 0; });
    if (returns_ == Returns::Ground && !classified) {
        throw ImportError(file_error("open", header.file, tr("none of its points is classified as ground")),
                          tr("Use --returns surface"), {.topic = Topic::Returns});
    }
    const bool bare = classified && returns_ != Returns::Surface;
    std::ranges::transform(ground.cells(), counts.cells(), ground.cells().begin(),
                           [](float height, int count) { return count > 0 ? height : kVoid; });
    counts = {};
    const auto empty = static_cast<double>(count_voids((bare ? ground : highest).cells()));
    if (bare) {
        highest = {};
    }
    fill_gaps(classified ? ground : highest, progress);
    if (classified && !bare) {
        // What returns nothing over a wide area is water. It lies on the ground, not between the tree tops.
        fill_pinholes(highest, progress);
        std::ranges::transform(highest.cells(), ground.cells(), highest.cells().begin(),
                               [](float top, float bottom) { return std::fmax(top, bottom); });
    }
    const Grid<float>& heights = planes().emplace_back(std::move(bare ? ground : highest));
    const auto outside = static_cast<double>(count_voids(heights.cells()));
    const double interpolated_share = (empty - outside) / (static_cast<double>(area(header.size)) - outside);
    header.scattered_points = total(&LasHeader::points);
    header.notes.add(
        {Topic::Returns,
         tr("The heights are those of the {}. {:.0f}% of the cells have none, and are interpolated",
            bare ? tr("ground points") : tr("highest points"), 100 * interpolated_share),
         kNotable, bare ? std::optional(Cure{tr("Show the Surface"), "returns", "surface"}) : std::nullopt});
    if (!classified) {
        header.notes.add(Topic::Returns,
                         tr("No point is classified as ground, so trees and buildings are included"));
    }
}

void PointCloud::load_colours(const Progress& progress) {
    Grid<float> highest(header.size, kVoid);
    planes().assign(3, highest);
    float brightest = 0;
    for_each_point(
        [&](glm::ivec2 cell, const LidarPoint& point) {
            if (!(highest[cell] >= point.height)) {
                highest[cell] = point.height;
                for (const int channel : {0, 1, 2}) {
                    brightest = std::max(brightest, planes()[channel][cell] = point.colour[channel]);
                }
            }
        },
        progress.part(0, 0.9));
    highest = {};
    for (Grid<float>& plane : planes()) {
        fill_gaps(plane, progress);
        if (brightest > 255) { // The standard asks for 16 bits, and many files have 8.
            std::ranges::for_each(plane.cells(), [](float& value) { value /= 257; });
        }
    }
}

std::unique_ptr<Raster> open_point_cloud(const InputFile& file, const DemImport& import, bool colours) {
    auto header = read_las_header(file);
    return header ? std::make_unique<PointCloud>(std::move(*header), import, colours) : nullptr;
}

bool is_coloured_cloud(const std::filesystem::path& file) {
    constexpr std::uint64_t kSampled = 1000;
    bool coloured = false;
    const auto look = [&](std::span<const LidarPoint> points) {
        coloured |= std::ranges::any_of(
            points, [&](const LidarPoint& point) { return point.colour != points.front().colour; });
    };
    try {
        const auto header =
            has_extension(file, ".las .laz") ? read_las_header(InputFile(file)) : std::nullopt;
        if (header && header->colour_offset()) {
            read_las_points(*header, header->points / 2, std::min(kSampled, header->points / 2), look);
        }
    } catch (const FileError&) {
        return false; // Opening its heights will say why.
    }
    return coloured;
}

} // namespace relievo
