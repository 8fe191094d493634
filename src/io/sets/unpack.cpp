#include "io/sets/unpack.hpp"

#include "core/strings.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/sidecars.hpp"
#include "platform/disk_cache.hpp"
#include "platform/temp_file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace relievo {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kGiB = 1 << 30;
constexpr std::int64_t kMaxUnpackedBytes = 16 * kGiB;
constexpr std::int64_t kMaxExpansion = 200; ///< Past the first GiB. A tile of open sea expands far more.
constexpr int kMaxMembers = 80'000;
constexpr std::string_view kSeal = ".seal"; ///< Hidden, so never listed.

/// The members of an archive, one after another.
class ArchiveReader {
public:
    ArchiveReader(const fs::path& file, Progress progress) : file_(file), progress_(std::move(progress)) {
        archive* reader = reader_.get();
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_zstd,
                                   archive_read_support_format_tar, archive_read_support_format_7zip,
                                   archive_read_support_format_raw}) {
            support(reader);
        }
        archive_read_set_callback_data(reader, this);
        archive_read_set_read_callback(reader, fetch);
        archive_read_set_seek_callback(reader, seek);
        check(archive_read_open1(reader));
    }

    /// Null after the last.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        return check(archive_read_next_header(reader_.get(), &entry)) == ARCHIVE_EOF ? nullptr : entry;
    }

    /// The next part of the current member. Empty at its end.
    std::string_view read() {
        progress_.report(static_cast<double>(offset_) / static_cast<double>(file_.size()));
        return {unpacked_.data(), static_cast<std::size_t>(check(
                                      archive_read_data(reader_.get(), unpacked_.data(), unpacked_.size())))};
    }

    [[nodiscard]] bool is_lone_file() const { return archive_format(reader_.get()) == ARCHIVE_FORMAT_RAW; }
    [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(file_.size()); }

private:
    static la_ssize_t fetch(archive* /*reader*/, void* user, const void** bytes) {
        auto& self = *static_cast<ArchiveReader*>(user);
        const auto part =
            std::span(self.packed_)
                .first(std::clamp<std::int64_t>(self.size() - self.offset_, 0, std::ssize(self.packed_)));
        try {
            self.file_.read(self.offset_, part);
        } catch (const Error&) {
            return ARCHIVE_FATAL;
        }
        self.offset_ += std::ssize(part);
        *bytes = part.data();
        return std::ssize(part);
    }

    static la_int64_t seek(archive* /*reader*/, void* user, la_int64_t offset, int whence) {
        auto& self = *static_cast<ArchiveReader*>(user);
        const std::int64_t from = whence == SEEK_END ? self.size() : self.offset_;
        return self.offset_ = (whence == SEEK_SET ? 0 : from) + offset;
    }

    la_ssize_t check(la_ssize_t result) const {
        if (result >= 0 ||
            result == ARCHIVE_WARN) { // It warns of a name that is not in the locale's encoding.
            return std::max<la_ssize_t>(result, 0);
        }
        const char* detail = archive_error_string(reader_.get());
        throw file_error("open", file_.path(),
                         archive_read_has_encrypted_entries(reader_.get()) > 0
                             ? tr("the archive needs a password")
                             : tr("the archive is damaged or cut short ({})",
                                  detail != nullptr ? detail : tr("it ends early")));
    }

    static constexpr std::size_t kChunk = 1 << 18;

    InputFile file_;
    Progress progress_;
    std::int64_t offset_ = 0;
    std::string packed_ = std::string(kChunk, '\0');
    std::string unpacked_ = std::string(kChunk, '\0');
    std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
};

/// A member's name as a path that stays within the folder, or else an empty one.
fs::path name_within(archive_entry* entry) {
    std::string text = archive_entry_pathname(entry) != nullptr ? archive_entry_pathname(entry) : "";
    if (kOnWindows && CPLIsUTF8(text.c_str(), -1) == 0) { // There a name must be Unicode.
        std::ranges::replace_if(text, [](unsigned char byte) { return byte > 127; }, '_');
    }
    const fs::path name = normal_path(fs::path(text).relative_path());
    return archive_entry_filetype(entry) == AE_IFREG && name.has_filename() && *name.begin() != ".."
               ? name
               : fs::path();
}

void unpack_into(const fs::path& folder, const fs::path& file, const Progress& progress) {
    ArchiveReader reader(file, progress);
    const std::int64_t limit = std::min(kMaxUnpackedBytes, kGiB + (kMaxExpansion * reader.size()));
    const auto check_size = [&](std::int64_t bytes) {
        if (bytes > limit) {
            throw file_error("open", file,
                             tr("it unpacks to more than {} GiB, which is the limit for an archive of its "
                                "size. Unpack it first",
                                limit / kGiB));
        }
    };
    std::int64_t total = 0;
    int members = 0;
    while (archive_entry* entry = reader.next()) {
        if (++members > kMaxMembers) {
            throw file_error("open", file, tr("it holds more than {} files", with_thousands(kMaxMembers)));
        }
        check_size(total + std::min(archive_entry_size(entry), limit + 1));
        const fs::path name = reader.is_lone_file() ? file.stem() : name_within(entry);
        std::error_code unwritable; // The stream then fails.
        std::ofstream member;
        if (!name.empty()) {
            fs::create_directories((folder / name).parent_path(), unwritable);
            member.open(folder / name, std::ios::binary);
        }
        for (std::string_view part = reader.read(); !part.empty(); part = reader.read()) {
            check_size(total += std::ssize(part));
            member << part;
        }
        if (!name.empty() && !member.flush()) {
            throw file_error(
                "open", file,
                tr("it cannot be unpacked into {} ({})", cache_folder().string(),
                   (unwritable ? unwritable : std::error_code(errno, std::generic_category())).message()));
        }
    }
}

/// Those of the file that a lone compressed one holds, which may be compressed in the same way.
Paths sidecars_beside(const fs::path& archive) {
    return sidecars_of(archive.parent_path() / archive.stem(), archive.extension().string());
}

/// Differs once a file in the folder has changed or gone.
std::string seal_of(const fs::path& folder) {
    std::set<std::string> stamps;
    std::error_code gone;
    for (fs::recursive_directory_iterator file(folder, gone); file != end(file); file.increment(gone)) {
        if (file->is_regular_file(gone) && file->path().filename() != kSeal) {
            stamps.insert(file_stamp(*file));
        }
    }
    return fmt::format("{}.", fmt::join(stamps, ","));
}

} // namespace

bool needs_unpacking(std::string_view start) {
    using namespace std::string_view_literals;
    return std::ranges::any_of(std::array{"\x1F\x8B\x08"sv,
                                          "\xFD"
                                          "7zXZ\0"sv,
                                          "\x28\xB5\x2F\xFD"sv, "7z\xBC\xAF\x27\x1C"sv},
                               [&](std::string_view signature) { return start.starts_with(signature); }) ||
           (start.starts_with("BZh") && start.find("1AY&SY") == 4) ||
           (start.size() >= kArchiveSignatureBytes && start.substr(257, 5) == "ustar");
}

fs::path unpacked_folder(const fs::path& file) {
    const fs::path archive = local_copy(file);
    const fs::path outer = archive_of(archive);
    std::string key =
        normal_path(absolute_path(archive)).string() + file_stamp(outer.empty() ? archive : outer);
    std::ranges::for_each(sidecars_beside(archive),
                          [&](const fs::path& sidecar) { key += file_stamp(sidecar); });
    return cache_entry(key, ".unpacked");
}

void unpack(const fs::path& archive, const Progress& progress) {
    const fs::path folder = unpacked_folder(archive);
    const auto intact = [&] {
        std::string seal;
        return std::getline(std::ifstream(folder / kSeal), seal) && seal == seal_of(folder);
    };
    if (!intact()) {
        const TempFile draft(folder.parent_path());
        unpack_into(draft.path(), archive, progress);
        std::error_code failure;
        for (const fs::path& sidecar : sidecars_beside(archive)) {
            if (sidecar.extension() == archive.extension()) {
                unpack_into(draft.path(), sidecar, progress.silent());
            } else {
                fs::copy_file(sidecar, draft.path() / sidecar.filename(), failure);
            }
        }
        std::ofstream(draft.path() / kSeal) << seal_of(draft.path());
        if (!intact()) { // Another load may have been quicker.
            fs::remove_all(folder, failure);
            fs::rename(draft.path(), folder, failure);
        }
    }
    mark_used(folder);
}

} // namespace relievo
