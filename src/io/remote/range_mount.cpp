#include "io/remote/range_mount.hpp"

#include "geo/gdal_setup.hpp"

#include <cpl_vsi.h>
#include <fmt/format.h>

#include <map>
#include <mutex>
#include <random>
#include <utility>

namespace relievo {
namespace {

std::exception_ptr& failure_of_this_thread() {
    // MinGW frees a thread's variables before it runs their destructors, so this one's does nothing.
    union Undestroyed {
        std::exception_ptr failure{};
        ~Undestroyed() {}
    };
    thread_local Undestroyed slot;
    return slot.failure;
}

/// What GDAL holds as an open file.
struct Cursor {
    std::shared_ptr<const RangeFile> file;
    std::uint64_t offset = 0;
    bool past_end = false;

    [[nodiscard]] static Cursor& of(void* handle) { return *static_cast<Cursor*>(handle); }

    /// No exception may pass through GDAL. After one, the reads that it falls back on fail at once.
    [[nodiscard]] bool fill(std::span<const RangeFile::Read> reads) const {
        try {
            if (!failure_of_this_thread()) {
                file->read(reads);
            }
        } catch (...) {
            failure_of_this_thread() = std::current_exception();
        }
        return !failure_of_this_thread();
    }

    [[nodiscard]] std::uint64_t left_from(std::uint64_t from) const {
        return file->size() - std::min(from, file->size());
    }

    static int seek(void* handle, vsi_l_offset by, int whence) {
        Cursor& self = of(handle);
        const std::uint64_t from = whence == SEEK_END ? self.file->size() : self.offset;
        self.offset = (whence == SEEK_SET ? 0 : from) + by;
        self.past_end = false;
        return 0;
    }

    static std::size_t read(void* handle, void* to, std::size_t size, std::size_t count) {
        Cursor& self = of(handle);
        const std::size_t bytes = std::min(size * count, self.left_from(self.offset));
        self.past_end = bytes < size * count;
        if (bytes == 0 ||
            !self.fill(std::array{RangeFile::Read{self.offset, {static_cast<char*>(to), bytes}}})) {
            return 0;
        }
        self.offset += bytes;
        return bytes / size;
    }

    /// With this, the GeoTIFF driver asks for all the blocks of a rectangle at once.
    static int read_ranges(void* handle, int count, void** to, const vsi_l_offset* offsets,
                           const std::size_t* sizes) {
        std::vector<RangeFile::Read> reads;
        for (int i = 0; i < count; ++i) {
            if (sizes[i] > of(handle).left_from(offsets[i])) {
                return -1;
            }
            reads.push_back({offsets[i], {static_cast<char*>(to[i]), sizes[i]}});
        }
        return of(handle).fill(reads) ? 0 : -1;
    }
};

/// The file system that GDAL is given.
class MountTable {
public:
    [[nodiscard]] static MountTable& shared() {
        static MountTable table;
        return table;
    }

    /// Null removes it.
    void set(const std::string& name, std::shared_ptr<const RangeFile> file) {
        const std::scoped_lock lock(mutex_);
        files_.erase(name);
        if (file) {
            files_.emplace(name, std::move(file));
        }
    }

private:
    MountTable() {
        start_gdal();
        VSIFilesystemPluginCallbacksStruct* calls = VSIAllocFilesystemPluginCallbacksStruct();
        calls->stat = [](void*, const char* name, VSIStatBufL* status, int) {
            const auto file = shared().find(name);
            status->st_mode = S_IFREG;
            status->st_size = file ? static_cast<std::int64_t>(file->size()) : 0;
            return file ? 0 : -1;
        };
        calls->open = [](void*, const char* name, const char* access) -> void* {
            const auto file = shared().find(name);
            return file && access[0] == 'r' ? std::make_unique<Cursor>(Cursor{file}).release() : nullptr;
        };
        calls->close = [](void* handle) {
            const std::unique_ptr<Cursor> closing(&Cursor::of(handle));
            return 0;
        };
        calls->tell = [](void* handle) -> vsi_l_offset { return Cursor::of(handle).offset; };
        calls->eof = [](void* handle) { return static_cast<int>(Cursor::of(handle).past_end); };
        calls->seek = Cursor::seek;
        calls->read = Cursor::read;
        calls->read_multi_range = Cursor::read_ranges;
        VSIInstallPluginHandler(RangeMount::kPrefix, calls);
        VSIFreeFilesystemPluginCallbacksStruct(calls);
    }

    [[nodiscard]] std::shared_ptr<const RangeFile> find(const std::string& name) {
        const std::scoped_lock lock(mutex_);
        const auto found = files_.find(name);
        return found != files_.end() ? found->second : nullptr;
    }

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const RangeFile>> files_;
};

} // namespace

RangeMount::RangeMount(std::shared_ptr<const RangeFile> file) {
    std::random_device entropy;
    name_ = fmt::format("{:08x}{:08x}{:08x}.tif", entropy(), entropy(), entropy());
    MountTable::shared().set(name_, std::move(file));
}

RangeMount::~RangeMount() {
    MountTable::shared().set(name_, nullptr);
}

std::string RangeMount::gdal_name() const {
    return RangeMount::kPrefix + name_;
}

void RangeMount::rethrow_failure() {
    if (const std::exception_ptr failure = std::exchange(failure_of_this_thread(), nullptr)) {
        std::rethrow_exception(failure);
    }
}

} // namespace relievo
