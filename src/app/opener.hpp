#pragma once

#include "core/job.hpp"
#include "io/sample.hpp"
#include "platform/file_watcher.hpp"
#include "terrain/heights/preview.hpp"
#include "terrain/terrain.hpp"
#include "ui/actions.hpp"
#include "ui/view_model.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace relievo {

/// Opens files in the background, and again when they change on disk. It decides what becomes of the open DEM
/// and texture.
class Opener {
public:
    explicit Opener(WakeCallback wake)
        : wake_(wake), sorter_(Priority::Background, wake), job_(Priority::Background, std::move(wake)) {}

    void set_memory(int mib) { budget_ = MemoryBudget::of(mib); }

    /// Opens exactly what `find_sources` returns. It runs in the background, as it may need to look at
    /// pixels.
    void open(std::string name, std::function<Sources(const Progress&)> find_sources);

    /// Opens files that the user chose. A texture chosen while its DEM is loading waits for it.
    void open(Paths files, ui::FileRole role);

    /// Opens exactly these, with no preview, and keeps the open DEM if it is the same.
    void open(const Sources& sources);

    void open_sample();
    void swap();
    void remove_texture();
    void cancel();

    struct News {
        enum class Kind : std::uint8_t {
            Whole,
            DemPreview, ///< A stand-in: more news, or a failure, will follow.
            Reloaded,   ///< The files that are open, changed on disk.
        };
        Terrain terrain;
        Kind kind = Kind::Whole;
    };

    /// What to show from now on, if that has changed. Throws if a file could not be opened.
    [[nodiscard]] std::optional<News> poll();

    /// Says that a whole terrain is on show: the one to build on, and to watch.
    void keep(const Terrain& terrain);

    [[nodiscard]] std::optional<ui::TaskProgress> loading() const;
    /// Whether a reload will start with no more ado.
    [[nodiscard]] bool reload_pending() const;

private:
    /// Holds the latest preview of one load.
    struct Mailbox {
        std::mutex mutex;
        std::optional<Terrain> preview;
    };

    void open_sorted(const Sources& chosen);
    void reload_if_changed();
    void start(std::string name, std::function<Terrain(const LoadOptions&, const Progress&)> load);

    WakeCallback wake_;
    MemoryBudget budget_ = LoadOptions().budget;
    Terrain current_;
    std::optional<FileWatcher> dem_watcher_;
    std::optional<FileWatcher> texture_watcher_;
    bool dem_stale_ = false; ///< Its file has changed, and no reload since has succeeded.
    std::string name_;
    std::filesystem::file_time_type started_; ///< Of the last load.
    News::Kind kind_ = News::Kind::Whole;     ///< Of what the job will bring.
    Paths waiting_texture_;
    std::shared_ptr<Mailbox> mailbox_;
    Job<Sources> sorter_; ///< Tells DEMs from textures.
    Job<Terrain> job_;
};

} // namespace relievo
