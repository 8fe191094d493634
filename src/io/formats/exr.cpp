#include "io/formats/exr.hpp"

#include "core/translation.hpp"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVersion.h>

#include <functional>

namespace relievo {
namespace {

class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(const std::filesystem::path& file) : IStream(file.string().c_str()), file_(file) {}

    bool read(char* bytes, int count) override {
        file_.read(offset_, {bytes, static_cast<std::size_t>(count)});
        offset_ += count;
        return offset_ < file_.size();
    }
    std::uint64_t tellg() override { return offset_; }
    void seekg(std::uint64_t offset) override { offset_ = offset; }

private:
    InputFile file_;
    std::uint64_t offset_ = 0;
};

/// Runs `work` on a stream of the file, and words the library's failures.
void with_exr(const std::filesystem::path& file, const std::function<void(ExrStream&)>& work) {
    try {
        ExrStream stream(file);
        work(stream);
    } catch (const Iex::BaseExc&) {
        throw file_error("open", file, tr("the EXR is damaged or cut short"));
    }
}

class Exr final : public DecodedRaster {
public:
    /// Reads the header alone, as the library sets memory aside for whatever size that claims.
    explicit Exr(const std::filesystem::path& file) {
        Imf::Header stored;
        with_exr(file, [&](ExrStream& stream) {
            int version = 0;
            stream.seekg(sizeof(Imf::MAGIC));
            stream.read(reinterpret_cast<char*>(&version), sizeof(version));
            stored.readFrom(stream, version);
        });
        header = {.file = file, .format = "OpenEXR"};

        // The file has its channels in alphabetical order.
        const Imf::ChannelList& channels = stored.channels();
        using Role = Band::Role;
        for (const auto& [name, role] :
             {std::pair("Y", Role::Other), {"R", Role::Red}, {"G", Role::Green}, {"B", Role::Blue}}) {
            if (channels.findChannel(name) != nullptr) {
                header.bands.push_back({.role = role, .name = name});
            }
        }
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            const std::string name = channel.name();
            if (std::ranges::count(header.bands, name, &Band::name) == 0 && name != "A" &&
                channel.channel().xSampling == 1) {
                header.bands.push_back({.name = name});
            }
        }
        if (channels.findChannel("A") != nullptr) {
            header.bands.push_back({.role = header.bands.empty() ? Role::Other : Role::Alpha, .name = "A"});
        }
        if (header.bands.empty()) {
            throw file_error("open", file, tr("the EXR has no channels"));
        }
        const Imath::Box2i& box = stored.dataWindow();
        header.size =
            checked_size(file, glm::dvec2(box.max.x, box.max.y) - glm::dvec2(box.min.x, box.min.y) + 1.0,
                         kMaxDecodedCells / header.bands.size());
    }

    void load(const Progress& progress) override {
        with_exr(header.file, [&](ExrStream& stream) {
            Imf::InputFile input(stream);
            const Imath::Box2i& box = input.header().dataWindow();
            if (!input.isComplete() || glm::ivec2(box.size().x, box.size().y) + 1 != header.size) {
                throw file_error("open", header.file, kCutShort);
            }
            Imf::FrameBuffer buffer;
            for (const Band& band : header.bands) {
                buffer.insert(
                    band.name,
                    Imf::Slice::Make(Imf::FLOAT, planes().emplace_back(header.size).cells().data(), box));
            }
            input.setFrameBuffer(buffer);
            constexpr int kRows = 256;
            for (int y = 0; y < header.size.y; y += kRows) {
                progress.report(1.0 * y / header.size.y);
                input.readPixels(box.min.y + y, box.min.y + std::min(y + kRows, header.size.y) - 1);
            }
        });
    }
};

} // namespace

std::unique_ptr<Raster> open_exr(const InputFile& file) {
    const std::string start = file.start(4);
    return start.size() == 4 && Imf::isImfMagic(start.data()) ? std::make_unique<Exr>(file.path()) : nullptr;
}

} // namespace relievo
