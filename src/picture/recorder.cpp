#include "picture/recorder.hpp"

#include "io/encoders.hpp"
#include "io/sets/sidecars.hpp"
#include "io/writers/gdal_output.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

using namespace std::chrono_literals;

/// Where the pixels of a map view lie.
Georeference place_of_map(const Camera& camera, const PictureSettings& picture,
                          const TerrainModule& terrain) {
    Georeference place = terrain.terrain().dem->georeference;
    const glm::dvec2 last(place.size - 1);
    const glm::dvec2 pixels(picture.resolution);
    const Placement& placement = terrain.placement();
    const glm::dvec2 first_pixel = glm::dvec2(-1, 1) * (1.0 - 1.0 / pixels);
    place.origin =
        place.to_map(to_cell(placement.uv_at(camera.ray(first_pixel, picture.aspect()).origin), place.size));
    const auto step = [&](const glm::dvec3& way) {
        constexpr double kExact = 1e12; // A right angle's cosine is not quite 0.
        return place.step * (glm::round(horizontal(way) * kExact) / kExact *
                             (camera.ortho_height / pixels.y) / placement.extent * last);
    };
    place.step = glm::dmat2(step(camera.right()), step(-camera.up()));
    return place;
}

std::optional<PictureFormat> format_for(const std::filesystem::path& file, const PictureSettings& picture) {
    const auto named = picture_format(file);
    return !named && picture.any_name && !is_video(file) ? PictureFormat::Png : named;
}

} // namespace

void Recorder::check(const Scene& scene, const std::filesystem::path& file) {
    const PictureSettings& picture = scene.picture;
    const auto format = format_for(file, picture);
    if (!format && !is_video(file)) {
        throw UsageError(fmt::format(
            "The output's name must end in .png, .jpg, .tif, .mp4, .mov, .mkv or .webm, unlike '{}'.",
            file.filename().string()));
    }
    if (!format && picture.motion == Motion::Still) {
        throw UsageError("A video needs a tour: a turntable, a flight or a day.");
    }
    if (picture.motion == Motion::Day && !scene.look.time) {
        throw UsageError("A day needs the real sun: give it a date with --time, or under Light.");
    }
    if (picture.transparent && format.value_or(PictureFormat::Jpeg) == PictureFormat::Jpeg) {
        throw UsageError("A JPEG or a video cannot have a transparent background: save a PNG.");
    }
    if (format == PictureFormat::GeoTiff && picture.motion != Motion::Still) {
        throw UsageError("A GeoTIFF cannot show a tour.");
    }
}

Paths Recorder::files_written(const Scene& scene, const std::filesystem::path& file) {
    Paths files;
    for (int frame = 0; frame < (is_video(file) ? 1 : count_frames(scene)); ++frame) {
        files.push_back(picture_file(file, scene, frame));
    }
    return files;
}

Recorder::Recorder(const TerrainModule& terrain, std::vector<std::shared_ptr<const Overlay>> overlays,
                   Scene scene, const Camera& camera, std::filesystem::path file, const WakeCallback& wake)
    : scene_(std::move(scene)), file_(std::move(file)),
      shots_(std::make_shared<ShotList>(scene_, camera, terrain.terrain().dem, terrain.collider(),
                                        std::move(overlays),
                                        legend_of(terrain.terrain(), scene_, terrain.annotations()))),
      frames_(count_frames(scene_)), planner_(Priority::Interactive, wake),
      writer_(Priority::Background, wake) {
    check(scene_, file_);
    require_loaded(terrain.terrain(), scene_.layers);
    PictureSettings& picture = scene_.picture;

    if (is_video(file_)) {
        video_ = std::make_shared<VideoFile>(file_, picture.resolution, picture.frames_per_second);
    } else if (picture_format(file_) == PictureFormat::GeoTiff) {
        if (!terrain.terrain().dem->georeference.located) {
            throw file_error("write", file_, "a GeoTIFF needs a georeferenced DEM");
        }
        if (!camera.is_map()) {
            throw file_error("write", file_, "a GeoTIFF needs the top view");
        }
        place_ = place_of_map(camera, picture, terrain);
        picture.transparent = true;
    } else if (frames_ > 1) {
        numbered_ = std::make_shared<OutputBatch>(file_of(0));
    }
    place_.credit = terrain.terrain().credit(scene_.layers);
    plan_frame();
}

void Recorder::plan_frame() {
    planner_.start([shots = shots_, frame = handed_over_](const Progress&) { return shots->at(frame); });
}

void Recorder::start_frame(TerrainModule& terrain, Shot shot) {
    if (std::exchange(scene_.look.time, shot.time) != shot.time) {
        terrain.update(scene_, {}); // A hillshade follows the sun.
    }
    auto content = Viewport::Content::of(terrain, scene_, shot.camera, scene_.picture.resolution);
    content.transparent = scene_.picture.transparent;
    renderer_.start(content);
    marks_ = std::move(shot.marks);
    marks_.credit = place_.credit;
    drawn_ = false;
}

std::filesystem::path Recorder::file_of(int frame) const {
    return picture_file(file_, scene_, frame);
}

void Recorder::write_frame() {
    writer_.start([picture = std::make_shared<Image>(renderer_.take()), marks = std::move(marks_),
                   file = file_of(handed_over_), format = format_for(file_, scene_.picture), video = video_,
                   numbered = numbered_, last = handed_over_ + 1 == frames_,
                   alpha = scene_.picture.transparent, place = place_](const Progress& progress) {
        draw_marks(*picture, marks);
        const auto encoded = [&] { return encode_picture(*picture, format.value(), alpha, place, progress); };
        if (video) {
            video->add(*picture);
        } else if (numbered) {
            numbered->add(file, encoded(), stale_sidecars(file));
        } else {
            write_raster_file(file, encoded(), crs_sidecar(place));
        }
        if (last && video) {
            video->commit(progress);
        } else if (last && numbered) {
            numbered->commit(progress);
        }
        return true;
    });
    ++handed_over_;
}

bool Recorder::step(TerrainModule& terrain, bool patient) {
    const Milliseconds timeout = patient ? 500ms : 20ms;
    if (planner_.running()) {
        if (auto shot = planner_.take(timeout)) {
            start_frame(terrain, std::move(*shot));
        }
        return false;
    }
    if (!drawn_) {
        drawn_ = renderer_.step(terrain, patient);
        return false;
    }
    if (writer_.running() && !writer_.take(timeout)) {
        return false;
    }
    if (handed_over_ == frames_) {
        return true;
    }
    write_frame();
    if (handed_over_ < frames_) {
        plan_frame();
    }
    return false;
}

double Recorder::progress() const {
    constexpr double kWriting = 0.1; // Of a frame's time. Only the last is waited for.
    if (handed_over_ == frames_) {
        return 1 - (kWriting * (writer_.running() ? 1 - writer_.progress() : 0) / frames_);
    }
    return (handed_over_ + ((1 - kWriting) * (planner_.running() ? 0 : renderer_.progress()))) / frames_;
}

std::string Recorder::summary() const {
    const std::string first = file_of(0).string();
    return scene_.picture.motion != Motion::Still && !video_
               ? fmt::format("{} frames, from {}", frames_, first)
               : first;
}

} // namespace relievo
