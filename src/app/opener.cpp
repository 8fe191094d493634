#include "app/opener.hpp"

#include "core/parallel.hpp"
#include "raster/open.hpp"

#include <utility>

namespace relievo {
namespace {

/// A texture stays for a DEM that it was waiting for, or for another version of the same ground.
bool texture_carries_over(const Terrain& from, const Dem& to) {
    if (from.sources.texture.empty()) {
        return false;
    }
    return from.sources.dem.empty() ||
           (from.dem->size == to.size && from.dem->georeference.origin == to.georeference.origin);
}

Terrain open_chosen(const Terrain& current, const Sources& chosen, const LoadOptions& options,
                    const Progress& progress) {
    if (chosen.dem.empty()) {
        return current.dem ? with_texture(current, chosen.texture, options.budget, progress)
                           : load_terrain(chosen, options, progress);
    }
    Terrain terrain = load_terrain(chosen, options, progress);
    if (chosen.texture.empty() && texture_carries_over(current, *terrain.dem)) {
        terrain.sources.texture = current.sources.texture;
        terrain.texture = current.texture;
    }
    return terrain;
}

} // namespace

void Opener::start(std::string name, std::function<Terrain(const LoadOptions&, const Progress&)> load) {
    name_ = std::move(name);
    waiting_texture_.clear();
    mailbox_ = std::make_shared<Mailbox>();
    LoadOptions options{.budget = budget_, .on_sketch = [mailbox = mailbox_, wake = wake_](Terrain sketch) {
                            const std::scoped_lock lock(mailbox->mutex);
                            mailbox->sketch = std::move(sketch);
                            wake();
                        }};
    job_.start([load = std::move(load), options = std::move(options)](const Progress& progress) {
        lower_thread_priority();
        return load(options, progress);
    });
}

void Opener::open(std::string name, std::function<Sources(const Progress&)> find_sources) {
    start(std::move(name),
          [find = std::move(find_sources)](const LoadOptions& options, const Progress& progress) {
              return load_terrain(find(progress.part(0, 0)), options, progress);
          });
}

void Opener::open(std::vector<std::filesystem::path> files, ui::Role role) {
    if (role != ui::Role::ByContent && files.size() == 1) {
        open_sorted(role == ui::Role::Dem ? Sources{.dem = files.front()}
                                          : Sources{.texture = files.front()});
        return;
    }
    name_ = job_.running() ? name_ : files.front().filename().string();
    sorter_.start(
        [files = std::move(files)](const Progress& progress) { return assign_roles(files, progress); });
}

void Opener::open_sorted(const Sources& chosen) {
    if (chosen.dem.empty() && job_.running()) {
        waiting_texture_ = chosen.texture;
        return;
    }
    start((chosen.dem.empty() ? chosen.texture : chosen.dem).filename(),
          [current = current_, chosen](const LoadOptions& options, const Progress& progress) {
              return open_chosen(current, chosen, options, progress);
          });
}

void Opener::open_sample() {
    open("the sample", [](const Progress&) { return Sources(); });
}

void Opener::swap() {
    open_sorted({.dem = current_.sources.texture, .texture = current_.sources.dem});
}

void Opener::remove_texture() {
    start("the terrain", [current = current_](const LoadOptions& options, const Progress&) {
        return with_texture(current, {}, options.budget);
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
        current_ = *terrain;
        if (!waiting_texture_.empty()) {
            open_sorted({.texture = waiting_texture_});
        }
        return News{.terrain = std::move(*terrain)};
    }
    if (job_.running()) {
        const std::scoped_lock lock(mailbox_->mutex);
        if (auto sketch = std::exchange(mailbox_->sketch, std::nullopt)) {
            return News{.terrain = std::move(*sketch), .sketch = true};
        }
    }
    return std::nullopt;
}

std::optional<ui::Loading> Opener::loading() const {
    return job_.running() || sorter_.running() ? std::optional(ui::Loading{name_, job_.progress()})
                                               : std::nullopt;
}

} // namespace relievo
