#include "io/formats/lidar/las_points.hpp"

#include "core/error.hpp"
#include "core/heights.hpp"

#ifdef RELIEVO_LASZIP
#include <laszip/laszip_api.h>
#endif

#include <istream>
#include <utility>

namespace relievo {
namespace {

constexpr std::uint64_t kBatchPoints = 1 << 15;

/// The fields that LAS and LAZ both give.
struct PointRecord {
    glm::ivec3 position;
    int classification;
    bool withheld;
    glm::u16vec3 colour;
};

/// Calls `next()` for each record in turn.
void pass_on(const LasHeader& header, std::uint64_t count, const auto& next, const PointVisitor& visit) {
    constexpr int kGround = 2;
    constexpr int kLowNoise = 7;
    constexpr int kKeyPoint = 8; // Ground that was kept in thinning, before version 1.4.
    constexpr int kHighNoise = 18;
    std::vector<LidarPoint> batch;
    for (std::uint64_t done = 1; done <= count; ++done) {
        const PointRecord record = next();
        if (const int kind = record.classification;
            kind != kLowNoise && kind != kHighNoise && !record.withheld) {
            const glm::dvec3 at = glm::dvec3(record.position) * header.scale + header.offset;
            batch.push_back({at, clamp_to_float(at.z), record.colour,
                             kind == kGround || (kind == kKeyPoint && !header.extended())});
        }
        if (done % kBatchPoints == 0 || done == count) {
            visit(batch);
            batch.clear();
        }
    }
}

void read_plain(const LasHeader& header, std::uint64_t first, std::uint64_t count,
                const PointVisitor& visit) {
    const InputFile file(header.file);
    const std::optional<int> colour = header.colour_offset();
    const std::uint64_t end = first + count;
    std::string bytes;
    std::string_view rest;
    const auto next = [&] {
        if (rest.empty()) {
            bytes.resize(std::min<std::uint64_t>(end - first, (1 << 20) / header.record_bytes) *
                         header.record_bytes);
            file.read(header.points_offset + (first * header.record_bytes), bytes);
            first += bytes.size() / header.record_bytes;
            rest = bytes;
        }
        const std::string_view record = std::exchange(rest, rest.substr(header.record_bytes));
        const unsigned flags = las_field<std::uint8_t>(record, 15);
        return PointRecord{las_field<glm::ivec3>(record, 0),
                           header.extended() ? las_field<std::uint8_t>(record, 16)
                                             : static_cast<int>(flags & 31U),
                           (flags & (header.extended() ? 4U : 128U)) != 0,
                           colour ? las_field<glm::u16vec3>(record, *colour) : glm::u16vec3(0)};
    };
    pass_on(header, count, next, visit);
}

#ifdef RELIEVO_LASZIP

/// Lets LASzip read a file that may lie in an archive.
class InputBuffer final : public std::streambuf {
public:
    explicit InputBuffer(const std::filesystem::path& file) : file_(file) {}

protected:
    int_type underflow() override {
        bytes_.resize(std::min<std::uint64_t>(1 << 16, file_.size() - std::min(next_, file_.size())));
        if (bytes_.empty()) {
            return traits_type::eof();
        }
        file_.read(next_, bytes_);
        next_ += bytes_.size();
        setg(bytes_.data(), bytes_.data(), std::to_address(bytes_.end()));
        return traits_type::to_int_type(bytes_.front());
    }

    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
        const std::uint64_t origin = from == std::ios::cur ? next_ - (egptr() - gptr()) : file_.size();
        return seekpos(offset + static_cast<off_type>(from == std::ios::beg ? 0 : origin), mode);
    }

    pos_type seekpos(pos_type position, std::ios::openmode /*mode*/) override {
        next_ = position;
        setg(nullptr, nullptr, nullptr);
        return position;
    }

private:
    InputFile file_;
    std::uint64_t next_ = 0; ///< Where `bytes_` end in the file.
    std::string bytes_;
};

struct CloseLaszip {
    void operator()(laszip_POINTER reader) const {
        laszip_close_reader(reader);
        laszip_destroy(reader);
    }
};

void read_compressed(const LasHeader& header, std::uint64_t first, std::uint64_t count,
                     const PointVisitor& visit) {
    const auto check = [&](laszip_I32 status) {
        if (status != 0) {
            throw file_error("open", header.file, tr("its compressed points are damaged or cut short"));
        }
    };
    InputBuffer buffer(header.file);
    std::istream stream(&buffer);
    laszip_POINTER reader = nullptr;
    check(laszip_create(&reader));
    const std::unique_ptr<void, CloseLaszip> owner(reader);
    check(laszip_decompress_selective(
        reader, laszip_DECOMPRESS_SELECTIVE_Z | laszip_DECOMPRESS_SELECTIVE_CLASSIFICATION |
                    laszip_DECOMPRESS_SELECTIVE_FLAGS | laszip_DECOMPRESS_SELECTIVE_RGB));
    laszip_BOOL compressed = 0;
    check(laszip_open_reader_stream(reader, stream, &compressed));
    laszip_point* point = nullptr;
    check(laszip_get_point_pointer(reader, &point));
    check(first > 0 ? laszip_seek_point(reader, static_cast<laszip_I64>(first)) : 0);
    const auto next = [&] {
        check(laszip_read_point(reader));
        return PointRecord{{point->X, point->Y, point->Z},
                           header.extended() ? point->extended_classification : point->classification,
                           point->withheld_flag != 0,
                           {point->rgb[0], point->rgb[1], point->rgb[2]}};
    };
    pass_on(header, count, next, visit);
}

#else

[[noreturn]] void read_compressed(const LasHeader& header, std::uint64_t /*first*/, std::uint64_t /*count*/,
                                  const PointVisitor& /*visit*/) {
    throw file_error(
        "open", header.file,
        tr("it is LAZ, and this Relievo was built without LASzip. Convert it to LAS, or see Lidar "
           "in the manual"));
}

#endif

} // namespace

void read_las_points(const LasHeader& header, std::uint64_t first, std::uint64_t count,
                     const PointVisitor& visit) {
    (header.compressed ? read_compressed : read_plain)(header, first, count, visit);
}

} // namespace relievo
