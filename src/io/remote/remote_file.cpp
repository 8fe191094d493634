#include "io/remote/remote_file.hpp"

#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "io/remote/http_cache.hpp"
#include "platform/disk_cache.hpp"
#include "platform/temp_file.hpp"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <algorithm>
#include <fstream>
#include <glm/vec2.hpp>
#include <sstream>

namespace relievo {
namespace {

namespace fs = std::filesystem;

/// The version of a URL that the cache holds. It is kept as the body of a CachedReply.
struct FileCopy {
    std::string folder;      ///< The name of its entry.
    std::uint64_t size = 0;  ///< On the server.
    std::uint64_t bytes = 0; ///< In the cache.

    [[nodiscard]] static FileCopy in(const CachedReply& record) {
        FileCopy copy;
        std::istringstream(record.body) >> copy.folder >> copy.size >> copy.bytes;
        return copy;
    }
    [[nodiscard]] std::string text() const { return fmt::format("{} {} {}", folder, size, bytes); }

    [[nodiscard]] fs::path entry() const { return absolute_path(cache_folder()) / folder; }
    [[nodiscard]] fs::path file(const std::string& url) const {
        return entry() / path_within(input_path(url));
    }

    [[nodiscard]] bool is_intact(const std::string& url) const {
        std::error_code gone;
        return file_size(file(url), gone) == bytes;
    }
};

std::optional<CachedReply> record_of(const std::string& url) {
    return HttpCache::find(url, HttpCache::Kind::Record);
}

std::shared_ptr<const RangeMount> mount(const std::string& url, const Validators& version, std::uint64_t size,
                                        const fs::path& head_file) {
    std::string head(RangeFile::kChunkBytes, '\0');
    if (!std::ifstream(head_file, std::ios::binary).read(head.data(), std::ssize(head))) {
        throw NetworkError(url, tr("its copy has gone from the disk cache. Open it again"));
    }
    return std::make_shared<RangeMount>(
        std::make_shared<RangeFile>(url, version.best(), size, std::move(head)));
}

/// Whether it is a GeoTIFF of which a view needs only a part: one with tiles and overviews.
bool is_cloud_optimised(const RangeMount& file) {
    constexpr std::array<const char*, 2> kDriver{"GTiff", nullptr};
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(file.gdal_name().c_str(), GDAL_OF_RASTER, kDriver.data()));
    bool optimised = false;
    if (GDALRasterBand* band = dataset ? dataset->GetRasterBand(1) : nullptr) {
        glm::ivec2 block;
        band->GetBlockSize(&block.x, &block.y);
        optimised = (block.x != band->GetXSize() || block.x == block.y) && band->GetOverviewCount() > 0;
    }
    RangeMount::rethrow_failure();
    return optimised;
}

/// A copy on its way into the cache.
class Download {
public:
    Download(std::string url, Progress progress) : url_(std::move(url)), progress_(std::move(progress)) {
        std::error_code reported_by_the_write;
        create_directories(draft_.path(), reported_by_the_write);
    }

    /// The first chunk tells whether the rest is needed. A server that ignores ranges sends it all at once.
    [[nodiscard]] HttpReply run(const std::optional<CachedReply>& record) {
        HttpReply start;
        try {
            start = get(ByteRange{0, RangeFile::kChunkBytes}, record.value_or(CachedReply()));
        } catch (const Unchanged&) {
            return {.status = HttpReply::kNotModified};
        }
        if (start.status != HttpReply::kPartial || start.size == written_) {
            return start;
        }
        // With no validator, parts of two versions could not be told apart.
        const bool by_ranges = start.size && written_ == RangeFile::kChunkBytes &&
                               !start.validators.best().empty() &&
                               is_cloud_optimised(*mount(url_, start.validators, *start.size, path_));
        return by_ranges ? start : get(std::nullopt, {});
    }

    [[nodiscard]] FileCopy install(const HttpReply& reply) {
        if (written_ == 0) {
            throw NetworkError(url_, tr("the file is empty"));
        }
        const std::uint64_t size =
            reply.status == HttpReply::kPartial ? reply.size.value_or(written_) : written_;
        const std::string version =
            reply.validators.best().empty() ? draft_.path().string() : reply.validators.best();
        const FileCopy copy{
            cache_entry(fmt::format("{}\n{}\n{} {}", url_, version, size, written_), ".download")
                .filename()
                .string(),
            size, written_};
        file_.close();
        std::error_code failure;
        rename(draft_.path(), copy.entry(), failure);
        if (failure && !copy.is_intact(url_)) { // Otherwise another program has been quicker.
            remove_all(copy.entry(), failure);
            rename(draft_.path(), copy.entry(), failure);
        }
        mark_used(copy.entry());
        HttpCache::shared().note_growth(written_);
        return copy;
    }

private:
    /// A server that ignores conditions has started to send the version that is in the cache.
    class Unchanged : public std::exception {};

    [[nodiscard]] HttpReply get(std::optional<ByteRange> range, const CachedReply& record) {
        const Validators& known = record.validators;
        const auto receive = [&, size = FileCopy::in(record).size](
                                 const HttpReply& head, std::uint64_t offset, std::string_view bytes) {
            if (!known.best().empty() && head.validators.best() == known.best() && head.size == size) {
                throw Unchanged();
            }
            take(head, offset, bytes);
        };
        written_ = 0;
        HttpReply reply =
            HttpClient::shared().get({.url = url_, .range = range, .known = known, .receive = receive});
        file_.flush();
        return written_ == 0 || file_ ? reply : throw unwritable();
    }

    void take(const HttpReply& reply, std::uint64_t offset, std::string_view bytes) {
        if (offset == 0) {
            file_ = std::ofstream(path_, std::ios::binary);
        }
        written_ = offset + bytes.size();
        const bool whole = reply.status != HttpReply::kPartial;
        if (const std::uint64_t size = std::max(written_, whole ? reply.size.value_or(0) : 0);
            size > limit_) {
            throw NetworkError(url_,
                               tr("it must be downloaded whole, and its {} are more than the disk cache's "
                                  "limit of {}, which RELIEVO_CACHE_MIB sets",
                                  as_mebibytes(size), as_mebibytes(limit_)));
        }
        if (!(file_ << bytes)) {
            throw unwritable();
        }
        constexpr std::uint64_t kUsualSize = 32U << 20U;
        progress_.report(static_cast<double>(written_) /
                         static_cast<double>(std::max(written_, reply.size.value_or(written_ + kUsualSize))));
    }

    [[nodiscard]] NetworkError unwritable() const {
        return {url_, tr("it cannot be written into {} ({})", cache_folder().string(),
                         std::generic_category().message(errno))};
    }

    std::string url_;
    Progress progress_;
    std::uint64_t limit_ = cache_limit();
    TempFile draft_{cache_folder()}; ///< A folder.
    fs::path path_ = draft_.path() / path_within(input_path(url_));
    std::ofstream file_;
    std::uint64_t written_ = 0;
};

} // namespace

bool try_fetch_file(const fs::path& address, const Progress& progress) {
    const std::string url = url_of(address);
    HttpCache& cache = HttpCache::shared();
    const HttpCache::Claim claim({url});
    std::optional<CachedReply> record = record_of(url);
    if (record && !record->missing && !FileCopy::in(*record).is_intact(url)) {
        record.reset();
    }
    if (!record || !cache.is_fresh(*record)) {
        Download download(url, progress);
        const HttpReply reply = download.run(record);
        if (reply.missing()) {
            record = {.missing = true};
        } else if (!record || reply.status != HttpReply::kNotModified) {
            // A body that may have been cut unnoticed must not be confirmed by its validator.
            record = {.validators = reply.delimited || reply.status == HttpReply::kPartial ? reply.validators
                                                                                           : Validators(),
                      .body = download.install(reply).text()};
        }
        record->checked_ms = HttpCache::now_ms();
        if (!cache.store(url, HttpCache::Kind::Record, *record)) {
            throw NetworkError(url, tr("it cannot be written into {}", cache_folder().string()));
        }
    }
    if (!record->missing) {
        mark_used(FileCopy::in(*record).entry());
    }
    return !record->missing;
}

Progress fetch_files(const Paths& files, const Progress& progress) {
    Paths addresses;
    std::ranges::copy_if(files, std::back_inserter(addresses),
                         [](const fs::path& file) { return is_address(file) && !is_template(file); });
    constexpr double kShare = 0.8;
    const double before = progress.done();
    const auto fetch = [&](int i) {
        if (!try_fetch_file(addresses[i], i == 0 ? progress.part(0, kShare) : progress.silent())) {
            throw NetworkError(generic_text(addresses[i]), tr("the server has no such file (HTTP 404)"));
        }
    };
    concurrent_for(static_cast<int>(addresses.size()), fetch, HttpClient::kMaxConnections);
    return progress.part(progress.done() > before + 0.1 ? kShare : 0, 1);
}

fs::path local_copy(const fs::path& file) {
    if (!is_address(file)) {
        return file;
    }
    const auto record = record_of(url_of(file));
    return (record && !record->missing ? FileCopy::in(*record).entry()
                                       : cache_entry(url_of(file), ".absent")) /
           path_within(file);
}

std::shared_ptr<const RangeMount> mount_ranges(const fs::path& file) {
    const std::string url = url_of(file);
    const auto record = is_address(file) ? record_of(url) : std::nullopt;
    const FileCopy copy = record ? FileCopy::in(*record) : FileCopy();
    return record && copy.bytes < copy.size ? mount(url, record->validators, copy.size, copy.file(url))
                                            : nullptr;
}

} // namespace relievo
