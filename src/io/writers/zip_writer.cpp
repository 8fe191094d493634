#include "io/writers/zip_writer.hpp"

#include "core/translation.hpp"

#include <archive.h>
#include <archive_entry.h>

namespace relievo {

ZipWriter::ZipWriter(OutputFile& output)
    : output_(&output), archive_(archive_write_new(), archive_write_free) {
    const auto take = [](::archive*, void* user, const void* bytes, std::size_t count) -> la_ssize_t {
        auto& self = *static_cast<ZipWriter*>(user);
        try {
            self.output_->write({static_cast<const char*>(bytes), count});
        } catch (...) {
            self.failure_ = std::current_exception();
        }
        return static_cast<la_ssize_t>(count);
    };
    archive_write_set_format_zip(archive_.get());
    archive_write_set_options(archive_.get(), "compression-level=1,!zip64"); // Not every slicer reads Zip64.
    archive_write_set_bytes_in_last_block(archive_.get(), 1);
    check(archive_write_open(archive_.get(), this, nullptr, take, nullptr) == ARCHIVE_OK);
}

void ZipWriter::begin(const char* name) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name);
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), 0644);
    check(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK);
}

void ZipWriter::write(std::string_view bytes) {
    check(archive_write_data(archive_.get(), bytes.data(), bytes.size()) >= 0);
}

void ZipWriter::finish() {
    check(archive_write_close(archive_.get()) == ARCHIVE_OK);
}

void ZipWriter::check(bool sound) const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (!sound) {
        const char* cause = archive_error_string(archive_.get());
        throw Error(tr("Cannot pack the file: {}.", cause != nullptr ? cause : tr("it is too large")));
    }
}

} // namespace relievo
