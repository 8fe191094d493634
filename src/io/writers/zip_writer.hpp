#pragma once

#include "platform/output_file.hpp"

#include <exception>

struct archive;

namespace relievo {

/// Writes a zip file, one member after another, with none of them in memory whole.
class ZipWriter {
public:
    explicit ZipWriter(OutputFile& output);

    void begin(const char* name);
    void write(std::string_view bytes);
    void finish();

private:
    void check(bool sound) const;

    OutputFile* output_;
    std::exception_ptr failure_; ///< Of the output.
    std::unique_ptr<::archive, int (*)(::archive*)> archive_;
};

} // namespace relievo
