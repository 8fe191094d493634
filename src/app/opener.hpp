#pragma once

#include "core/job.hpp"
#include "terrain/terrain.hpp"
#include "ui/actions.hpp"
#include "ui/status.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace relievo {

/// Opens files in the background, and decides what becomes of the open DEM and texture.
class Opener {
public:
    explicit Opener(Wake wake) : wake_(wake), sorter_(wake), job_(std::move(wake)) {}

    void set_memory(int mib) { budget_ = MemoryBudget::of(mib); }

    /// Opens exactly what `find_sources` returns. It runs in the background, as it may need to look at
    /// pixels.
    void open(std::string name, std::function<Sources(const Progress&)> find_sources);

    /// Opens files that the user chose. A texture chosen while its DEM is loading waits for it.
    void open(Paths files, ui::Role role);

    /// Reads the files on show again, with other overrides.
    void reread(const Sources& sources);

    /// The same because the texture has changed on disk, or the DEM too.
    void reload(bool dem);

    void open_sample();
    void swap();
    void remove_texture();
    void cancel();

    struct News {
        Terrain terrain;
        bool sketch = false;   ///< A stand-in: more news, or a failure, will follow.
        bool reread = false;   ///< The same files as before, with other overrides.
        bool reloaded = false; ///< The same files, changed.
    };

    /// What to show from now on, if that has changed. Throws if a file could not be opened.
    [[nodiscard]] std::optional<News> poll();

    [[nodiscard]] std::optional<ui::Loading> loading() const;

private:
    /// Holds the latest sketch of one load.
    struct Mailbox {
        std::mutex mutex;
        std::optional<Terrain> sketch;
    };

    void open_sorted(const Sources& chosen);
    void start(std::string name, std::function<Terrain(const LoadOptions&, const Progress&)> load);

    Wake wake_;
    MemoryBudget budget_ = LoadOptions().budget;
    Terrain current_; ///< The last that loaded whole.
    std::string name_;
    bool rereading_ = false;
    bool reloading_ = false;
    Paths waiting_texture_;
    std::shared_ptr<Mailbox> mailbox_;
    Job<Sources> sorter_; ///< Tells DEMs from textures.
    Job<Terrain> job_;
};

} // namespace relievo
