#include "picture/picture_file.hpp"

#include "io/sets/sidecars.hpp"
#include "io/writers/gdal_output.hpp"
#include "text/painting.hpp"

namespace relievo {

PictureFile::PictureFile(const std::filesystem::path& file, Format format, std::shared_ptr<const Page> page)
    : file_(file), format_(std::move(format)), page_(std::move(page)) {
    OutputFile& output =
        outputs_.emplace_back(file, format_.kind == PictureFormat::Pdf ? Paths() : stale_sidecars(file));
    if (format_.kind == PictureFormat::GeoTiff) {
        encoder_ = geotiff_encoder(format_.header, format_.place, output.temp_path(), file);
    } else if (format_.kind == PictureFormat::Pdf) {
        encoder_ = jpeg_encoder(format_.header, [this](std::string_view bytes) { jpeg_ += bytes; });
    } else {
        encoder_ = (format_.kind == PictureFormat::Png ? png_encoder : jpeg_encoder)(
            format_.header, [&output](std::string_view bytes) { output.write(bytes); });
    }
}

void PictureFile::add(Image backdrop, const Progress& progress) {
    if (format_.kind != PictureFormat::Pdf) {
        paint(page_->drawing, page_->areas.unit, {0, row_}, backdrop);
    }
    encoder_->add(backdrop, progress);
    row_ += backdrop.rows();
}

void PictureFile::commit(const Progress& progress) {
    encoder_->finish();
    if (format_.kind == PictureFormat::Pdf) {
        write_pdf({format_.size_mm, jpeg_, format_.header.size, &page_->drawing, page_->areas.unit,
                   format_.title, format_.header.credit},
                  [&](std::string_view bytes) { outputs_.front().write(bytes); });
    } else if (const std::string aux_xml = crs_sidecar(format_.place); !aux_xml.empty()) {
        outputs_.emplace_back(file_.string() + ".aux.xml").write(aux_xml);
    }
    commit_all(outputs_, progress);
}

} // namespace relievo
