#pragma once

#include "io/input_file.hpp"
#include "io/source.hpp"
#include "terrain/heights/samples.hpp"

#include <mutex>

namespace relievo {

struct HeightStats {
    HeightRange range;
    double valid_fraction = 0;
    bool exact = true; ///< False if they come from an overview.
};

/// The levels that a scan of a large DEM has made, kept in the disk cache. They lie in square blocks, each
/// with a checksum, so that opening reads only the coarse ones. Any thread may use it.
class PyramidFile {
public:
    /// The rest of what a scan finds.
    struct Findings {
        HeightStats stats;
        VoidMarkers::State markers;
    };

    /// `key` says what was scanned, and how. `levels` are whole, and run from the finest up. A cache that is
    /// full or cannot be written stores nothing.
    static void store(const std::string& key, std::span<const Samples> levels, const Findings& findings);

    /// Null unless there is one for `key`, which names `first_level` too.
    [[nodiscard]] static std::unique_ptr<PyramidFile> find(const std::string& key, glm::ivec2 cells,
                                                           int first_level);

    PyramidFile(const std::string& key, glm::ivec2 cells, int first_level);

    [[nodiscard]] int first_level() const { return first_level_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }

    /// Empty if the file is damaged there. It is then removed, so that the next scan stores it again.
    [[nodiscard]] std::optional<Samples> read(int level, const CellRect& rect) const;

private:
    /// Throws a FileError unless they match the checksum that follows them.
    void read_checked(std::uint64_t offset, std::span<std::byte> bytes) const;

    std::size_t seed_; ///< Of the checksums, so that they also tell whose file it is.
    glm::ivec2 cells_;
    int first_level_;
    InputFile file_;
    mutable std::mutex mutex_; ///< Guards the position in it.
    Findings findings_;
};

} // namespace relievo
