// Files that ask for more than to be read.
#include "support/reading.hpp"
#include "support/sockets.hpp"

#include <fmt/format.h>

#include <atomic>
#include <thread>

namespace relievo::test {
namespace {

/// Counts the connections to a port of its own on the loopback interface, and hangs up on each.
class Listener {
public:
    Listener() {
        host = fmt::format("127.0.0.1:{}", bind_to_any_port(socket_));
        EXPECT_EQ(listen(socket_, 16), 0);
        thread_ = std::jthread([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                if (is_ready(socket_, POLLIN, 20)) {
                    ++calls;
                    close_socket(accept_client(socket_));
                }
            }
            close_socket(socket_);
        });
    }

    std::string host;
    std::atomic<int> calls = 0;

private:
    int socket_ = new_socket();
    std::jthread thread_;
};

std::string vrt_over(const std::string& source, const std::string& extra = "") {
    return fmt::format(
        R"(<VRTDataset rasterXSize="8" rasterYSize="8">{}<VRTRasterBand dataType="Float32"><SimpleSource>
        <SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
        extra, source);
}

} // namespace

TEST(Safety, NoFileReachesTheNetwork) {
    const Folder folder;
    Listener listener;
    const std::string url = "http://" + listener.host + "/a";
    const Words environment{"AWS_S3_ENDPOINT=" + listener.host, "AWS_HTTPS=NO", "AWS_VIRTUAL_HOSTING=FALSE",
                            "AWS_NO_SIGN_REQUEST=YES", "no_proxy=*"};
    const std::string wmts =
        fmt::format("<GDAL_WMTS><GetCapabilitiesUrl>{}</GetCapabilitiesUrl></GDAL_WMTS>", url);
    Words files{wmts};
    for (const std::string& source :
         {url, "/vsicurl/" + url, "/vsicurl?url=" + url, "/vsizip//vsicurl/" + url + ".zip/a.tif",
          "/vsicurl_streaming/" + url, std::string("/vsis3/bucket/a.tif"), "NETCDF:\"" + url + ".nc\":z",
          "WMS:" + url}) {
        files.push_back(vrt_over(source));
    }
    for (const std::string& text : files) {
        const std::string file = write_file(folder / "a.tif", text);
        const int before = listener.calls;
        const Outcome outcome = relievo({"info", file}, environment);
        EXPECT_EQ(outcome.status, 1) << text;
        EXPECT_THAT(outcome.err, testing::HasSubstr("a.tif"));
        EXPECT_EQ(listener.calls, before) << text;
        run({"gdalinfo", "-checksum", file}, environment);
        EXPECT_GT(listener.calls, before) << "GDAL by itself would have called: " << text;
    }

    const int before = listener.calls;
    const std::string dem = write_raster(folder / "b.tif", hills({8, 8}), utm(30));
    relievo({"info", write_file(folder / "crs.vrt", vrt_over(dem, "<SRS>" + url + "</SRS>"))}, environment);
    relievo({"info", dem, "--crs", url}, environment);
    write_file(dem + ".ovr", wmts);
    EXPECT_EQ(relievo({"info", dem}, environment).status, 0);
    EXPECT_EQ(listener.calls, before);
}

TEST(Safety, AVrtRunsNoPythonAndCannotLoop) {
    const Folder folder;
    const std::string vrt =
        write_file(folder / "a.vrt", fmt::format(R"(<VRTDataset rasterXSize="8" rasterYSize="8">
<VRTRasterBand dataType="Float32" subClass="VRTDerivedRasterBand"><PixelFunctionType>run</PixelFunctionType>
<PixelFunctionLanguage>Python</PixelFunctionLanguage><PixelFunctionCode>
open("{}", "w")
def run(*arguments, **more): pass
</PixelFunctionCode></VRTRasterBand></VRTDataset>)",
                                                 folder / "ran"));
    EXPECT_EQ(relievo({"info", vrt}, {"GDAL_VRT_ENABLE_PYTHON=YES"}).status, 1);
    EXPECT_EQ(folder.names(), Words{"a.vrt"});
    EXPECT_EQ(relievo({"info", write_file(vrt, vrt_over(vrt))}).status, 1);
}

TEST(Safety, AnAbsurdHeaderIsRefusedWithoutTheMemoryThatItClaims) {
    const Folder folder;
    write_file(folder / "a.hdr", "nrows 60000\nncols 60000\nnbits 32\npixeltype float\n");
    ASSERT_EQ(run({"gdal_create", "-outsize", "200000", "200000", "-co", "SPARSE_OK=YES", "-co", "TILED=YES",
                   folder / "sparse.tif"})
                  .status,
              0);
    std::string png = read_file(write_heightmap(folder / "a.png", Grid<float>({4, 4}, 0.5F)));
    png.replace(16, 8, std::string("\0\0\x75\x30\0\0\x75\x30", 8));
    for (
        const std::string& file :
        {write_file(folder / "a.bil", std::string(100, '\1')), folder / "sparse.tif",
         write_file(folder / "a.png", png), write_file(folder / "b.pgm", "P5\n60000 60000\n65535\n1111"),
         write_file(folder / "a.pgm", "P5 90000 90000 255\n\1\1"),
         write_file(folder / "line.csv", "x,y,z\n1,2,3\n" + std::string(65U << 20U, '7')),
         write_file(folder / "a.grd", "DSAA\n16000 16000\n0 1\n0 1\n0 1\n1 2 3\n"),
         write_file(folder / "a.asc",
                    "ncols 100000\nnrows 100000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n"),
         write_file(
             folder / "a.vrt",
             R"(<VRTDataset rasterXSize="100000" rasterYSize="100000"><VRTRasterBand dataType="Float32"/></VRTDataset>)")}) {
        const Outcome outcome =
            run({"prlimit", "--data=800000000", "--cpu=20", RELIEVO_PROGRAM, "info", file});
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.err,
                    testing::AllOf(testing::HasSubstr(file), testing::Not(testing::HasSubstr("memory"))));
    }
}

TEST(Safety, ARotatedStripIsRefusedBeforeItIsTurned) {
    const Folder folder;
    const std::string strip = write_raster(folder / "strip.tif", Grid<float>({60000, 2}, 1.0F),
                                           {.transform = {{5e5, 1, 1, 5e6, 1, -1}}, .crs = "EPSG:32632"});
    const Outcome outcome = run({"prlimit", "--data=800000000", "--cpu=20", RELIEVO_PROGRAM, "export", strip,
                                 "-o", folder / "a.stl"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("rotated strip"));
}

} // namespace relievo::test
