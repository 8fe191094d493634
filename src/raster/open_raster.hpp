#pragma once

#include "raster/raster.hpp"

#include <functional>
#include <memory>
#include <string_view>

namespace relievo {

class GdalHandles;

/// Opens the files of one terrain. Any thread may use it.
class RasterOpener {
public:
    /// `import` says how to read RAW files and text, and which variable.
    explicit RasterOpener(DemImport import = {});

    /// Recognises the file by its content and reads its header. Throws an Error that names the file and the
    /// cause.
    [[nodiscard]] std::unique_ptr<Raster> open(const std::filesystem::path& file) const;

private:
    struct Checked;

    [[nodiscard]] std::unique_ptr<Raster> recognise(const std::filesystem::path& file) const;
    void check_source(const std::filesystem::path& vrt, const std::filesystem::path& source,
                      const Progress& progress) const;

    DemImport import_;
    std::shared_ptr<GdalHandles> handles_;
    std::shared_ptr<Checked> checked_; ///< The sources of VRTs, which may refer to one another.
};

/// One of several files, which may fail without failing the others.
struct Attempt {
    std::filesystem::path file;
    std::unique_ptr<Raster> raster;
    std::optional<FileError> failure;
};

/// Runs `step` on each attempt that has not failed yet, several at a time, and keeps what it throws.
void try_each(std::vector<Attempt>& attempts, const Progress& progress,
              const std::function<void(Attempt&, const Progress&)>& step);

/// Leaves a warning in `notes` for each failure and drops it, unless all have failed: then it throws.
void drop_failures(std::vector<Attempt>& attempts, Topic topic, Notes& notes);

/// With their headers read.
[[nodiscard]] std::vector<Attempt> open_each(const Paths& files, const RasterOpener& opener,
                                             const Progress& progress);

} // namespace relievo
