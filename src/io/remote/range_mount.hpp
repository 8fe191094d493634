#pragma once

#include "io/remote/range_file.hpp"

#include <memory>

namespace relievo {

/// Lets GDAL open a RangeFile while this lives. The name is random, so that no VRT can refer to it.
class RangeMount {
public:
    static constexpr const char* kPrefix = "/vsiranges/"; ///< Of every gdal_name().

    explicit RangeMount(std::shared_ptr<const RangeFile> file);
    ~RangeMount();
    RangeMount(const RangeMount&) = delete;
    RangeMount& operator=(const RangeMount&) = delete;

    [[nodiscard]] std::string gdal_name() const;

    /// Throws what has made one of GDAL's reads fail on this thread, if anything has. Call it after any use
    /// of GDAL, which may take a table of blocks that it could not read for one of empty blocks.
    static void rethrow_failure();

private:
    std::string name_;
};

} // namespace relievo
