// Headerless files, written byte by byte.
#include "support/reading.hpp"

#include <cpl_conv.h>
#include <fmt/format.h>

namespace relievo::test {
namespace {

using testing::HasSubstr;

template <class Sample>
std::string raw_bytes(const Grid<float>& values, bool big_endian) {
    std::string bytes;
    for (const float value : values.cells()) {
        auto stored = std::bit_cast<std::array<char, sizeof(Sample)>>(static_cast<Sample>(value));
        bytes += big_endian ? std::string(stored.rbegin(), stored.rend())
                            : std::string(stored.begin(), stored.end());
    }
    return bytes;
}

} // namespace

TEST(Raw, SizeTypeAndByteOrderAreInferred) {
    const Folder folder;
    for (const glm::ivec2 size : {glm::ivec2(129, 129), {128, 128}, {300, 170}, {128, 512}, {256, 128}}) {
        const Grid<float> metres = hills(size);
        const Grid<float> deep = scaled(metres, 61);
        for (const bool big : {false, true}) {
            const auto read = [&](const std::string& name, const std::string& bytes) {
                return cells_of(write_file(folder / name, bytes));
            };
            SCOPED_TRACE(fmt::format("{} x {}, big {}", size.x, size.y, big));
            EXPECT_LT(largest_difference(read("a.R16", raw_bytes<std::uint16_t>(deep, big)),
                                         scaled(deep, 1 / 65535.0)),
                      1e-6);
            EXPECT_LT(largest_difference(read("a.raw", raw_bytes<std::uint16_t>(deep, big)),
                                         scaled(deep, 1 / 65535.0)),
                      1e-6);
            EXPECT_EQ(largest_difference(read("a.r32", raw_bytes<float>(scaled(metres, 0.0007), big)),
                                         scaled(metres, 0.0007)),
                      0);
            EXPECT_EQ(largest_difference(read("a.bin", raw_bytes<float>(scaled(metres, 1.37), big)),
                                         scaled(metres, 1.37)),
                      0);
            EXPECT_EQ(
                largest_difference(read("a.bin", raw_bytes<std::int16_t>(scaled(metres, 3, -1800), big)),
                                   scaled(metres, 3, -1800)),
                0);
        }
    }
    const Grid<float> bytes = heights_from(
        {256, 256}, [rough = hills({256, 256})](int x, int y) { return std::floor(rough(x, y) / 5); });
    EXPECT_LT(
        largest_difference(cells_of(write_file(folder / "a.raw", raw_bytes<std::uint8_t>(bytes, false))),
                           scaled(bytes, 1 / 255.0)),
        1e-6);
}

TEST(Raw, NeedsItsExtensionOrAFlagAndAllItsBytes) {
    const Folder folder;
    const Grid<float> values = scaled(hills({129, 129}), 61);
    const std::string bytes = raw_bytes<std::uint16_t>(values, false);
    const std::string odd = write_file(folder / "a.heights", bytes);
    EXPECT_THAT(refusal(odd), HasSubstr("--raw"));
    EXPECT_EQ(cells_of(odd, {.raw = true, .kind = HeightKind::Measured, .flip = true}),
              mirrored(values, false, true));
    EXPECT_EQ(cells_of(odd, {.raw_size = {{43, 387}}}).size(), glm::ivec2(43, 387));
    EXPECT_THAT(refusal(odd, {.raw_size = {{100, 100}}}), HasSubstr("not 100 x 100"));
    for (const int kept : {20002, 25001, 30000, 32768 + 2, 33280}) {
        EXPECT_THAT(refusal(write_file(folder / "cut.r16", bytes.substr(0, kept))), HasSubstr("cut short"))
            << kept;
    }
}

TEST(Raw, OpensInAZipAndThroughAVrt) {
    const Folder folder;
    const Grid<float> metres = scaled(hills({129, 129}), 1.37);
    const std::string bytes = raw_bytes<float>(metres, false);
    const std::string zip = folder / "a.zip";
    ASSERT_EQ(CPLCopyFile(("/vsizip/" + zip + "/a.r32").c_str(), write_file(folder / "a.r32", bytes).c_str()),
              0);
    EXPECT_EQ(cells_of(zip), metres);

    const std::string vrt = write_file(folder / "a.vrt", R"(<VRTDataset rasterXSize="129" rasterYSize="129">
        <VRTRasterBand dataType="Float32" subClass="VRTRawRasterBand">
        <SourceFilename relativeToVRT="1">a.r32</SourceFilename></VRTRasterBand></VRTDataset>)");
    EXPECT_EQ(cells_of(vrt), metres);
    write_file(folder / "a.r32", bytes.substr(0, 50'000));
    EXPECT_THAT(refusal(vrt), HasSubstr("cut short"));
}

TEST(Raw, ItsFlagsLeaveItsTextureAlone) {
    const Folder folder;
    const Outcome outcome =
        relievo({"info", write_file(folder / "a.raw", raw_bytes<std::uint16_t>(hills({64, 48}), false)),
                 write_image(folder / "photo.png", quadrants({32, 24})), "--raw-size", "64x48"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("As its texture: photo.png"));
}

} // namespace relievo::test
