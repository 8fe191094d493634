// A URL in place of a file, against nginx.
#include "core/address.hpp"
#include "scene/scene_file.hpp"
#include "support/online.hpp"

namespace relievo::test {

using testing::HasSubstr;
using testing::Not;
using Urls = Online;

TEST(Addresses, KeepTheirQueryOutOfEveryName) {
    const std::filesystem::path file = input_path(" HTTPS://me:pw@Host.org:8/a/b%20c.TIF?sig=x/y.png#part ");
    EXPECT_EQ(url_of(file), "HTTPS://me:pw@Host.org:8/a/b%20c.TIF?sig=x/y.png");
    EXPECT_EQ(file.filename(), "b c.TIF");
    EXPECT_EQ(shown_name(file), "HTTPS://Host.org:8/a/b%20c.TIF");
    EXPECT_EQ(host_of(file), "host.org:8");
    EXPECT_EQ(input_text(file), url_of(file));
    EXPECT_EQ(input_path(input_text(file / "d.asc")), file / "d.asc");
    EXPECT_EQ(input_path("http://h/..%2F..%2Fa").filename(), ".._.._a");
    EXPECT_EQ(url_of(input_path("http://h/%7Bz%7D/{X}/${y}.png")), "http://h/{z}/{x}/{y}.png");
    EXPECT_EQ(input_path("/vsicurl/http://h/a.tif"), input_path("http://h/a.tif"));
    EXPECT_EQ(input_path("file:///a%20b.tif"), "/a b.tif");
    EXPECT_EQ(input_path("http://h/a/terrarium/{z}/{x}/{y}.png").filename(), "terrarium");
    for (const char* local : {"a/http://b.tif", "C://dem.tif", "dem?.tif", " a#b.tif"}) {
        EXPECT_FALSE(is_address(local));
        EXPECT_EQ(input_path(local).string(), local);
    }
}

TEST_F(Urls, GiveWhatTheSameFilesDoOnDisk) {
    const Grid<float> heights = hills({300, 200});
    write_raster(folder / "a b.tif", heights, utm(30));
    write_raster(folder / "grid.asc", heights, {.driver = "AAIGrid", .transform = utm(30).transform});
    write_heightmap(folder / "grey.png", rough_heights({40, 30}, 2));
    write_file(folder / "unity.r16", std::string(2UL * 33 * 33, '\7'));
    run({"tar", "-C", folder / "", "-czf", folder / "packed.tar.gz", "a b.tif"});
    run({"gdal_translate", folder / "a b.tif", "-of", "AAIGrid", "/vsizip/" + folder / "zipped.zip/a.asc"});
    const Nginx server(folder);
    for (const std::string name :
         {"a b.tif", "grid.asc", "grey.png", "unity.r16", "packed.tar.gz", "zipped.zip"}) {
        EXPECT_EQ(info({server / name + "?key=a/b.c"}), info({folder / name})) << name;
    }
}

TEST_F(Urls, StandForLayersOverlaysAndASecondDem) {
    write_raster(folder / "dem.tif", hills({90, 60}), utm(30));
    write_raster(folder / "after.tif", scaled(hills({90, 60}), 1, 2), utm(30));
    write_image(folder / "paint.png", quadrants({128, 128}));
    const auto corner = utm(30).transform.value();
    write_file(folder / "line.geojson",
               fmt::format(R"({{"type": "LineString", "coordinates": [[{}, {}], [{}, {}]]}})",
                           corner[0] + 100, corner[3] - 100, corner[0] + 2500, corner[3] - 1500));
    run({"tar", "-C", folder / "", "-cf", folder / "both.tar", "dem.tif", "paint.png"});
    const Nginx server(folder);
    const Image local = picture({folder / "dem.tif", folder / "paint.png", folder / "line.geojson"});
    EXPECT_EQ(picture({server / "paint.png", server / "line.geojson?a=b", server / "dem.tif"}), local);
    EXPECT_EQ(
        picture({folder / "dem.tif", "--layer", server / "paint.png", "--overlay", server / "line.geojson"}),
        local);
    EXPECT_EQ(picture({server / "both.tar?a=b", "--layer", server / "line.geojson"}), local);
    const Outcome compared = online({"compare", server / "dem.tif", server / "after.tif", "--json"});
    EXPECT_NEAR(nlohmann::json::parse(compared.out)["mean"], 2, 1e-6);
}

TEST_F(Urls, ACogIsReadOnlyAsFarAsTheViewNeeds) {
    const std::string cog = write_cog("cog.tif");
    Nginx server(folder);
    const Image remote = picture({server / "cog.tif"});
    EXPECT_LT(server.take_bytes_sent(), 0.3 * std::filesystem::file_size(cog));
    EXPECT_EQ(remote, picture({cog, "--memory", "64"})); // With so little, the local file is streamed too.
    EXPECT_LT(mean_difference(remote, picture({cog})), 1);

    EXPECT_EQ(picture({server / "cog.tif"}), remote);
    EXPECT_EQ(picture({server / "cog.tif", "--offline"}), remote);
    EXPECT_EQ(server.take_bytes_sent(), 0);
    EXPECT_THAT(complaint({"info", server / "cog.tif", "--offline"}), HasSubstr("not in the disk cache"));
    EXPECT_EQ(info({server / "cog.tif"}), info({cog}));
    EXPECT_THAT(info({server / "cog.tif", "--memory", "64"})["notes"].dump(),
                HasSubstr("estimated from overviews"));
}

TEST_F(Urls, AnAreaOfACogFetchesOnlyThatAndGivesGdalsCells) {
    const std::string cog = write_cog("cog.tif");
    Nginx server(folder);
    const auto corner = utm(10).transform.value();
    const auto middle = info({cog, "--at", fmt::format("{},{}", corner[0] + 9000, corner[3] - 9000)})["at"];
    const glm::dvec2 at(middle["longitude"], middle["latitude"]);
    const std::string area = fmt::format("{},{},{},{}", at.x - 0.01, at.y - 0.01, at.x + 0.01, at.y + 0.01);
    ASSERT_EQ(online({"export", server / "cog.tif", "--area", area, "-o", home / "part.tif"}).status, 0);
    EXPECT_LT(server.take_bytes_sent(), 0.1 * std::filesystem::file_size(cog));

    const auto placed = nlohmann::json::parse(run({"gdalinfo", "-json", home / "part.tif"}).out);
    const auto& corners = placed["cornerCoordinates"];
    run({"gdal_translate", "-projwin", corners["upperLeft"][0].dump(), corners["upperLeft"][1].dump(),
         corners["lowerRight"][0].dump(), corners["lowerRight"][1].dump(), cog, home / "truth.tif"});
    EXPECT_EQ(largest_difference(band_of(home / "part.tif"), band_of(home / "truth.tif")), 0);
    EXPECT_NEAR(placed["size"][1], 222, 6); // 0.02 degrees of latitude.
    EXPECT_THAT(complaint({"info", cog, "--area", "100,10,101,11"}), HasSubstr("misses the area"));
}

TEST_F(Urls, CertificatesAreCheckedAndOnlyHttpIsSpoken) {
    const std::string dem = write_raster(folder / "dem.tif", hills({30, 20}), utm(30));
    const WebServer plain([&](const WebRequest& request) { return file_reply(request, read_file(dem)); });
    const Nginx server(folder, true, fmt::format("location /open {{ return 302 {}; }}", plain / "dem.tif"));
    const Words trusting{"CURL_CA_BUNDLE=" + server.certificate()};
    EXPECT_THAT(complaint({"info", server / "dem.tif"}), HasSubstr("certificate cannot be trusted"));
    EXPECT_EQ(info({server / "dem.tif"}, trusting), info({dem}));
    EXPECT_THAT(complaint({"info", server / "open"}, trusting),
                HasSubstr("redirects to an address that is not allowed"));
    for (const std::string scheme : {"ftp", "s3", "gopher"}) {
        EXPECT_THAT(complaint({"info", scheme + "://" + plain.host() + "/dem.tif"}),
                    HasSubstr("only HTTP and HTTPS"));
    }
    EXPECT_THAT(plain.requests(), testing::IsEmpty());
}

TEST_F(Urls, ARemoteFileNamesNoLocalFileAndNoOtherAddress) {
    const Folder private_files;
    const std::string secret = write_raster(private_files / "secret.tif", hills({8, 8}), utm(30));
    const WebServer other([&](const WebRequest& request) { return file_reply(request, read_file(secret)); });
    const auto vrt_of = [](const std::string& source) {
        return fmt::format(
            R"(<VRTDataset rasterXSize="8" rasterYSize="8"><VRTRasterBand dataType="Float32"><SimpleSource>
            <SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
            source);
    };
    write_file(folder / "local.tif", vrt_of(secret));
    write_file(folder / "wrapped.vrt", vrt_of("GTIFF_DIR:1:" + secret));
    write_file(folder / "onward.vrt", vrt_of("/vsicurl/" + other / "secret.tif"));
    write_raster(folder / "host.tif", hills({16, 16}), utm(15));
    write_file(folder / "host.tif.ovr", vrt_of("GTIFF_DIR:1:" + secret));
    run({"tar", "-C", folder / "", "-cf", folder / "sidecar.tar", "host.tif", "host.tif.ovr"});
    write_raster(folder / "overview.tif", hills({16, 16}), utm(15));
    write_file(
        folder / "overview.tif.aux.xml",
        fmt::format(
            R"(<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{}</MDI></Metadata></PAMDataset>)",
            secret));
    run({"tar", "-C", folder / "", "-cf", folder / "metadata.tar", "overview.tif", "overview.tif.aux.xml"});
    write_file(folder / "label.lbl",
               fmt::format("PDS_VERSION_ID = PDS3\nRECORD_BYTES = 8\n^IMAGE = \"{}{}\"\nOBJECT = "
                           "IMAGE\nLINES = 8\nLINE_SAMPLES = 8\n"
                           "SAMPLE_BITS = 8\nSAMPLE_TYPE = UNSIGNED_INTEGER\nEND_OBJECT = IMAGE\nEND\n",
                           "../../../../../../../..", for_linux(secret)));
    write_scene({.dem = {{secret}}}, folder / "scene.relievo");

    const Nginx server(folder);
    for (const std::string name : {"local.tif", "wrapped.vrt", "onward.vrt", "sidecar.tar", "metadata.tar"}) {
        EXPECT_THAT(complaint({"info", server / name}), HasSubstr("refers to other files")) << name;
    }
    EXPECT_THAT(complaint({"info", server / "label.lbl"}), // GDAL 3.12 refuses it first.
                testing::AnyOf(HasSubstr("refers to other files"), HasSubstr("Path traversal")));
    EXPECT_THAT(complaint({"info", server / "scene.relievo", "--online"}),
                HasSubstr("must be downloaded first"));
    EXPECT_THAT(other.requests(), testing::IsEmpty());
}

TEST_F(Urls, OnlyTheAddressThatWasGivenIsFetched) {
    const std::string bytes = read_file(write_cog("cog.tif"));
    const WebServer server([&](const WebRequest& request) { return file_reply(request, bytes); });
    std::ignore = picture({server / "cog.tif?a=1"});
    for (const WebRequest& request : server.requests()) {
        EXPECT_EQ(request.target, "/cog.tif?a=1");
        EXPECT_THAT(request.header("user-agent"), testing::StartsWith("Relievo/"));
    }
}

TEST_F(Urls, ASceneFetchesNothingWithoutLeave) {
    const std::string bytes = read_file(write_raster(folder / "dem.tif", hills({30, 20}), utm(30)));
    const WebServer server([&](const WebRequest& request) { return file_reply(request, bytes); });
    const std::string url = server / "a//dem.tif?sig=../b";
    const Scene layered{.dem = {{folder / "dem.tif"}}, .layers = {{.image = {{input_path(url)}}}}};
    const Scene paired{.dem = {{folder / "dem.tif"}}, .other_dem = {{input_path(url)}}};
    for (const Scene& scene : {layered, paired, Scene{.dem = {{input_path(url)}}}}) {
        write_scene(scene, home / "a.relievo");
        EXPECT_EQ(read_scene(home / "a.relievo"), scene);
        EXPECT_THAT(complaint({"info", home / "a.relievo"}),
                    testing::AllOf(HasSubstr(server.host()), HasSubstr("--online"), Not(HasSubstr("sig"))));
    }
    EXPECT_THAT(complaint({"info", home / "a.relievo", "--offline"}), HasSubstr("offline"));
    EXPECT_EQ(info({home / "a.relievo", folder / "dem.tif"})["columns"],
              30); // The address is not used, then.
    EXPECT_THAT(server.requests(), testing::IsEmpty());
    EXPECT_EQ(info({home / "a.relievo", "--online"})["columns"], 30);
    EXPECT_EQ(info({home / "a.relievo", "--offline"})["columns"], 30);
}

TEST_F(Urls, ASignatureStaysOutOfMessagesOutputsAndTheCache) {
    write_raster(folder / "dem.tif", hills({30, 20}), utm(30));
    write_image(folder / "paint.png", quadrants({8, 8}));
    write_file(folder / "bad.tif", "II and no more");
    const Nginx server(folder);
    const auto link = [&](const std::string& name) {
        return replaced(server / name, "//", "//me:SECRET@") + "?sig=SECRET";
    };
    const Words both{link("dem.tif"), link("paint.png")};
    for (const Words& arguments :
         std::vector<Words>{Words{"info", "--json", "--layer", link("dem.tif")} + both,
                            Words{"render", "--legend", "--resolution", "64x64", "-o", home / "a.png"} + both,
                            Words{"export", "-o", home / "a.obj"} + both,
                            Words{"export", "--engine", "unity", "-o", home / "a.r16"} + both,
                            {"info", link("bad.tif")},
                            {"info", link("none.tif")},
                            {"info", link("none.gpx")},
                            {"info", link("none.tif"), "--offline"},
                            {"info", link("{z}/{x}/{y}.png"), "--area", "8,46,8.1,46.1"},
                            {"info", "--source", link("dem.tif"), "--area", "8,46,8.1,46.1"},
                            {"profile", link("dem.tif"), "--track", link("bad.tif")}}) {
        const Outcome outcome = online(arguments);
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("SECRET")));
    }
    EXPECT_THAT(home.names(), testing::IsSupersetOf({"a.png", "a.obj", "a.r16", "cache"}));
    EXPECT_EQ(run({"grep", "-r", "SECRET", home / ""}).status, 1);
}

} // namespace relievo::test
