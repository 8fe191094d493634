#pragma once

#include "io/writers/picture_encoder.hpp"
#include "picture/page/page.hpp"
#include "platform/output_file.hpp"

namespace relievo {

/// A still picture's file, written in bands from the top. It appears on commit(), or not at all.
class PictureFile {
public:
    struct Format {
        PictureFormat kind = PictureFormat::Png;
        PictureHeader header;
        Georeference place;      ///< Of a GeoTIFF.
        glm::dvec2 size_mm{0.0}; ///< Of a PDF, as is its title.
        std::string title;
    };

    PictureFile(const std::filesystem::path& file, Format format, std::shared_ptr<const Page> page);
    PictureFile(const PictureFile&) = delete;
    PictureFile& operator=(const PictureFile&) = delete;

    /// `backdrop` is the next band, without the page's drawing.
    void add(Image backdrop, const Progress& progress);
    void commit(const Progress& progress);

private:
    std::filesystem::path file_;
    Format format_;
    std::shared_ptr<const Page> page_;
    std::list<OutputFile> outputs_;
    std::string jpeg_; ///< Inside a PDF.
    std::unique_ptr<PictureEncoder> encoder_;
    int row_ = 0;
};

} // namespace relievo
