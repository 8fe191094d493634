#include "app/opener.hpp"

#include "io/sets/roles.hpp"

#include <utility>

namespace relievo {
namespace {

/// A texture stays for a DEM that it was waiting for, for another version of the same ground, or if it has a
/// place of its own there.
bool texture_carries_over(const Terrain& from, const Dem& to) {
    const Georeference& old = from.dem->georeference;
    return from.sources.dem.empty() || (old.size == to.size && old.origin == to.georeference.origin) ||
           (from.texture.placed && to.georeference.located);
}

Terrain open_chosen(const Terrain& current, const Sources& chosen, const LoadOptions& options,
                    const Progress& progress) {
    if (chosen.dem.empty()) {
        return current.dem ? with_texture(current, chosen, options.budget, progress)
                           : load_terrain(chosen, options, progress);
    }
    Terrain terrain = load_terrain(chosen, options, progress);
    if (!chosen.texture.empty() || current.sources.texture.empty() ||
        !texture_carries_over(current, *terrain.dem)) {
        return terrain;
    }
    try {
        Terrain draped = with_texture(terrain, current.sources, options.budget, progress.silent());
        return draped.texture.pixels ? draped : terrain;
    } catch (const FileError&) {
        return terrain; // The user asked only for the DEM.
    }
}

} // namespace

void Opener::start(std::string name, std::function<Terrain(const LoadOptions&, const Progress&)> load) {
    name_ = std::move(name);
    kind_ = News::Kind::Whole;
    started_ = std::filesystem::file_time_type::clock::now();
    mailbox_ = std::make_shared<Mailbox>();
    LoadOptions options{.budget = budget_, .on_preview = [mailbox = mailbox_, wake = wake_](Terrain preview) {
                            const std::scoped_lock lock(mailbox->mutex);
                            mailbox->preview = std::move(preview);
                            wake();
                        }};
    job_.start([load = std::move(load), options = std::move(options)](const Progress& progress) {
        return load(options, progress);
    });
}

void Opener::open(std::string name, std::function<Sources(const Progress&)> find_sources) {
    cancel();
    start(std::move(name),
          [find = std::move(find_sources)](const LoadOptions& options, const Progress& progress) {
              return load_terrain(find(progress.part(0, 0)), options, progress);
          });
}

void Opener::open(Paths files, ui::FileRole role) {
    if (role == ui::FileRole::Texture) {
        open_sorted({.texture = std::move(files)});
        return;
    }
    waiting_texture_.clear();
    name_ = job_.running() ? name_ : short_name(files);
    sorter_.start([files = std::move(files), role](const Progress& progress) {
        return assign_roles(files, {}, role == ui::FileRole::Dem, progress);
    });
}

void Opener::open_sorted(const Sources& chosen) {
    if (chosen.dem.empty() && (job_.running() || sorter_.running())) {
        waiting_texture_ = chosen.texture;
        return;
    }
    start(short_name(chosen.dem.empty() ? chosen.texture : chosen.dem),
          [current = current_, chosen](const LoadOptions& options, const Progress& progress) {
              return open_chosen(current, chosen, options, progress);
          });
}

void Opener::open(const Sources& sources) {
    cancel();
    const bool same_dem = current_.dem && !dem_stale_ && current_.sources.dem == sources.dem &&
                          current_.sources.dem_import == sources.dem_import;
    start(
        sources.dem.empty() ? "the sample" : short_name(sources.dem),
        [current = same_dem ? current_ : Terrain(), sources](LoadOptions options, const Progress& progress) {
            options.on_preview = nullptr;
            return current.dem ? with_texture(current, sources, options.budget, progress)
                               : load_terrain(sources, options, progress);
        });
}

void Opener::reload_if_changed() {
    const bool dem_changed = dem_watcher_->take_change();
    if (!texture_watcher_->take_change() && !dem_changed) {
        return;
    }
    dem_stale_ |= dem_changed;
    const bool dem = dem_stale_;
    const Sources& sources = current_.sources;
    start(short_name(dem ? sources.dem : sources.texture),
          [current = current_, dem](LoadOptions options, const Progress& progress) {
              options.on_preview = nullptr; // What is on show is a better stand-in.
              return dem ? load_terrain(current.sources, options, progress)
                         : with_texture(current, current.sources, options.budget, progress);
          });
    kind_ = News::Kind::Reloaded;
}

void Opener::open_sample() {
    open("the sample", [](const Progress&) { return Sources(); });
}

void Opener::swap() {
    open_sorted({.dem = current_.sources.texture, .texture = current_.sources.dem});
}

void Opener::remove_texture() {
    start("the terrain", [current = current_](const LoadOptions& options, const Progress&) {
        return with_texture(current, {.bare = current.sources.dem.empty()}, options.budget);
    });
}

void Opener::cancel() {
    sorter_.cancel();
    job_.cancel();
    waiting_texture_.clear();
}

std::optional<Opener::News> Opener::poll() {
    if (const auto chosen = sorter_.take()) {
        open_sorted(*chosen);
    }
    if (auto terrain = job_.take()) {
        wake_(); // For a texture that waits.
        return News{std::move(*terrain), kind_};
    }
    if (!waiting_texture_.empty() && !job_.running() && !sorter_.running()) {
        open_sorted({.texture = std::exchange(waiting_texture_, {})});
    }
    if (job_.running()) {
        const std::scoped_lock lock(mailbox_->mutex);
        if (auto preview = std::exchange(mailbox_->preview, std::nullopt)) {
            return News{std::move(*preview), News::Kind::DemPreview};
        }
    } else if (dem_watcher_ && texture_watcher_ && !loading()) {
        reload_if_changed();
    }
    return std::nullopt;
}

void Opener::keep(const Terrain& terrain) {
    // Watchers outlast a reload, so that a change in the middle of it is not missed.
    if (!dem_watcher_ || terrain.sources.dem != current_.sources.dem) {
        dem_watcher_.emplace(terrain.sources.dem, started_, wake_);
    }
    if (!texture_watcher_ || terrain.sources.texture != current_.sources.texture) {
        texture_watcher_.emplace(terrain.sources.texture, started_, wake_);
    }
    dem_stale_ &= terrain.dem == current_.dem;
    current_ = terrain;
}

bool Opener::reload_pending() const {
    return (dem_watcher_ && dem_watcher_->pending()) || (texture_watcher_ && texture_watcher_->pending());
}

std::optional<ui::TaskProgress> Opener::loading() const {
    return job_.running() || sorter_.running() || !waiting_texture_.empty()
               ? std::optional(ui::TaskProgress{name_, job_.progress()})
               : std::nullopt;
}

} // namespace relievo
