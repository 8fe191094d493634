#include "picture/recorder.hpp"

#include "core/translation.hpp"
#include "io/sets/sidecars.hpp"
#include "text/painting.hpp"
#include "text/typesetting.hpp"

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
    const glm::dvec2 pixels(picture.pixels());
    const Placement& placement = terrain.placement();
    const glm::dvec2 first_pixel = glm::dvec2(-1, 1) * (1.0 - 1.0 / pixels);
    place.origin = place.to_map(
        to_cell(placement.uv_at(camera.ray(first_pixel, pixels.x / pixels.y).origin), place.size));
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

std::vector<CellRect> bands_of(const PictureSettings& picture) {
    constexpr int kBandPixels = 1 << 22;
    constexpr int kRowStep = 256; // A GeoTIFF's tiles.
    const glm::ivec2 size = picture.pixels();
    return blocks_of(
        full_rect(size),
        {size.x, picture.motion == Motion::Still ? kBandPixels / size.x / kRowStep * kRowStep : size.y});
}

} // namespace

void Recorder::check(const Scene& scene, const std::filesystem::path& file) {
    const PictureSettings picture = scene.picture.effective();
    const auto format = format_for(file, picture);
    if (!format && !is_video(file)) {
        throw UsageError(tr(
            "The output's name must end in .png, .jpg, .tif, .pdf, .mp4, .mov, .mkv or .webm, unlike '{}'.",
            file.filename().string()));
    }
    if (!format && picture.motion == Motion::Still) {
        throw UsageError(tr("A video needs a tour: a turntable, a flight or a day."));
    }
    if (picture.motion == Motion::Day && !scene.look.time) {
        throw UsageError(tr("A day needs the real sun: give it a date with --time, or under Light."));
    }
    if (picture.transparent && format.value_or(PictureFormat::Jpeg) == PictureFormat::Jpeg) {
        throw UsageError(tr("A JPEG or a video cannot have a transparent background: save a PNG."));
    }
    if (picture.transparent && format == PictureFormat::Pdf) {
        throw UsageError(tr("A PDF cannot have a transparent background: save a PNG."));
    }
    if (format >= PictureFormat::GeoTiff && picture.motion != Motion::Still) {
        throw UsageError(tr("A {} cannot show a tour.", format == PictureFormat::Pdf ? "PDF" : "GeoTIFF"));
    }
    if (format == PictureFormat::GeoTiff &&
        (picture.chosen_layout() != Layout::Plain || picture.margin_mm > 0)) {
        throw UsageError(tr("A GeoTIFF is all map: choose the plain layout, with no margin."));
    }
    if (const glm::ivec2 pixels = picture.pixels(); std::max(pixels.x, pixels.y) > kResolutionLimits.high) {
        throw UsageError(
            tr("That paper would take {} × {} pixels, and {} a side is the most: lower the dots per inch.",
               pixels.x, pixels.y, kResolutionLimits.high));
    }
}

Paths Recorder::files_written(const Scene& scene, const std::filesystem::path& file) {
    Paths files;
    for (int frame = 0; frame < (is_video(file) ? 1 : count_frames(scene)); ++frame) {
        files.push_back(frame_file(file, scene, frame));
    }
    return files;
}

Recorder::Recorder(const TerrainModule& terrain, std::vector<std::shared_ptr<const Overlay>> overlays,
                   const Scene& scene, const Camera& camera, std::filesystem::path file,
                   const WakeCallback& wake)
    : file_(std::move(file)), frames_(count_frames(scene)), planner_(Priority::Interactive, wake),
      writer_(Priority::Background, wake) {
    check(scene, file_);
    terrain.require_whole(scene.layers);
    ShotSetup setup = ShotSetup::of(terrain, scene, camera, std::move(overlays));
    PictureSettings& picture = setup.scene.picture;
    format_.kind = format_for(file_, picture).value_or(PictureFormat::Png);
    const std::string credit = valid_utf8(scene.text.credit_with(terrain.terrain().credit(scene.layers)));
    if (is_video(file_)) {
        video_ = std::make_shared<VideoFile>(file_, picture.resolution, picture.frames_per_second);
    } else if (format_.kind == PictureFormat::GeoTiff) {
        if (!terrain.terrain().dem->georeference.located) {
            throw file_error("write", file_, tr("a GeoTIFF needs a georeferenced DEM"));
        }
        if (!camera.is_map()) {
            throw file_error("write", file_, tr("a GeoTIFF needs the top view"));
        }
        format_.place = place_of_map(camera, picture, terrain);
        format_.place.credit = credit;
        picture.transparent = true;
    } else if (frames_ > 1) {
        numbered_ = std::make_shared<OutputBatch>(frame_file(file_, scene, 0));
    }
    const int dpi = picture.dpi.value_or(PictureSettings::kUsualDpi);
    format_.header = {picture.pixels(), picture.transparent, credit, picture.paper_mm ? dpi : picture.dpi};
    format_.size_mm = picture.paper_mm.value_or(glm::dvec2(picture.resolution) * (kInchMm / dpi));
    format_.title = scene.text.title;
    bands_ = bands_of(picture);
    scene_ = setup.scene;
    shots_ = std::make_shared<ShotList>(std::move(setup));
    plan_frame();
}

void Recorder::plan_frame() {
    planner_.start(
        [shots = shots_, frame = frame_](const Progress& progress) { return shots->at(frame, progress); });
}

void Recorder::start_frame(TerrainModule& terrain, Shot shot) {
    if (std::exchange(scene_.look.time, shot.time) != shot.time) {
        terrain.update(scene_, {}); // A hillshade follows the sun.
    }
    shot_ = std::make_shared<const Shot>(std::move(shot));
    if (frames_ == 1) {
        still_ =
            std::make_shared<PictureFile>(file_, format_, std::shared_ptr<const Page>(shot_, &shot_->page));
    }
    start_band(terrain);
}

void Recorder::start_band(const TerrainModule& terrain) {
    const double scale = shot_->page.areas.unit;
    const CellRect map = shot_->page.map_pixels(scale);
    const CellRect part = bands_[band_].clipped(map);
    drawn_ = part.empty();
    if (!drawn_) {
        renderer_.start(shot_->content(terrain, scene_, scale), shot_->focus, part.moved(-map.begin));
    }
}

std::function<void(Image, const Progress&)> Recorder::band_writer() {
    const bool last = frame_ + 1 == frames_ && band_ + 1 == bands_.size();
    if (still_) {
        return [last, still = still_](Image band, const Progress& progress) {
            still->add(std::move(band), progress);

            if (last) {
                still->commit(progress);
            }
        };
    }
    return [last, shot = shot_, format = format_, file = frame_file(file_, scene_, frame_), video = video_,
            numbered = numbered_](Image frame, const Progress& progress) {
        paint(shot->page.drawing, shot->page.areas.unit, {0, 0}, frame);
        if (video) {
            video->add(frame);
        } else {
            numbered->add(file,
                          encode_picture(frame,
                                         format.kind == PictureFormat::Png ? png_encoder : jpeg_encoder,
                                         format.header, progress),
                          stale_sidecars(file));
        }
        if (last && video) {
            video->commit(progress);
        } else if (last) {
            numbered->commit(progress);
        }
    };
}

void Recorder::write_band() {
    writer_.start([map = std::make_shared<Image>(renderer_.take()), shot = shot_, band = bands_[band_],
                   write = band_writer()](const Progress& progress) {
        write(shot->page.backdrop(band, shot->page.areas.unit, std::move(*map)), progress);
        return true;
    });
    band_ = (band_ + 1) % bands_.size();
    frame_ += band_ == 0 ? 1 : 0;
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
    if (frame_ == frames_) {
        return true;
    }
    write_band();
    if (band_ > 0) {
        start_band(terrain);
    } else if (frame_ < frames_) {
        plan_frame();
    }
    return false;
}

double Recorder::progress() const {
    constexpr double kWriting = 0.1; // Of a band's time. Only the last is waited for.
    const auto bands = static_cast<double>(bands_.size());
    if (frame_ == frames_) {
        return 1 - (kWriting * (writer_.running() ? 1 - writer_.progress() : 0) / frames_ / bands);
    }
    return (frame_ + ((static_cast<double>(band_) +
                       ((1 - kWriting) * (planner_.running() ? 0 : renderer_.progress()))) /
                      bands)) /
           frames_;
}

std::string Recorder::summary() const {
    const std::string first = frame_file(file_, scene_, 0).string();
    return scene_.picture.motion != Motion::Still && !video_ ? tr("{} frames, from {}", frames_, first)
                                                             : first;
}

} // namespace relievo
