#pragma once

#include <cpl_vsi.h>
#include <fmt/format.h>

#include <string>
#include <tuple>

namespace relievo {

/// A file in GDAL's memory, which goes with this.
class MemoryFile {
public:
    /// For GDAL to create.
    MemoryFile() = default;
    /// For GDAL to read. `bytes` must outlive it.
    explicit MemoryFile(std::string& bytes) {
        std::ignore = VSIFCloseL(
            VSIFileFromMemBuffer(name_.c_str(), reinterpret_cast<GByte*>(bytes.data()), bytes.size(), FALSE));
    }
    ~MemoryFile() { VSIUnlink(name_.c_str()); }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }

    [[nodiscard]] std::string bytes() const {
        vsi_l_offset length = 0;
        const GByte* start = VSIGetMemFileBuffer(name_.c_str(), &length, FALSE);
        return {start, start + length};
    }

private:
    std::string name_ = fmt::format("/vsimem/{}/file", fmt::ptr(this)); ///< Alone in its folder.
};

} // namespace relievo
