// Each way that a server fails gives the right terrain, or a message that names the cause.
#include "core/tasks/job.hpp"
#include "support/online.hpp"

namespace relievo::test {

using testing::HasSubstr;

class NetworkFailures : public Online {
protected:
    /// Gives `fault` for the first `count` requests, and then the DEM.
    WebServer::Handler after(int count, const WebReply& fault) {
        return [this, fault, left = std::make_shared<std::atomic<int>>(count)](const WebRequest& request) {
            return (*left)-- > 0 ? fault : file_reply(request, bytes);
        };
    }

    const std::string dem = write_raster(folder / "dem.tif", hills({300, 200}), utm(30));
    const std::string bytes = read_file(dem);
};

TEST_F(NetworkFailures, APassingFaultIsTriedAgainAfterLongerAndLongerWaits) {
    std::vector<Clock::time_point> times;
    std::mutex mutex;
    const WebServer server([&, next = after(3, {503})](const WebRequest& request) {
        const std::scoped_lock lock(mutex);
        times.push_back(Clock::now());
        return next(request);
    });
    EXPECT_EQ(info({server / "dem.tif"}), info({dem}));
    const std::scoped_lock lock(mutex);
    EXPECT_GT(times.at(1) - times.at(0), Milliseconds(180));
    EXPECT_GT(times.at(3) - times.at(2), Milliseconds(740));
}

TEST_F(NetworkFailures, ALastingOneIsNamed) {
    for (const auto& [status, words, tries] : {std::tuple(500, "has failed or is busy (HTTP 500)", 4),
                                               {403, "may have expired (HTTP 403)", 1},
                                               {404, "no such file (HTTP 404)", 1},
                                               {418, "HTTP 418", 1},
                                               {304, "HTTP 304", 1}}) {
        const WebServer server(after(99, {status}));
        EXPECT_THAT(complaint({"info", server / "dem.tif"}),
                    testing::AllOf(HasSubstr(server / "dem.tif"), HasSubstr(words)));
        EXPECT_EQ(server.requests().size(), tries);
    }
    EXPECT_THAT(complaint({"info", fmt::format("http://127.0.0.1:{}/dem.tif", free_port())}),
                HasSubstr("takes no connection"));
    const WebServer empty(after(99, {200}));
    EXPECT_THAT(complaint({"info", empty / "dem.tif"}), HasSubstr("empty"));
}

TEST_F(NetworkFailures, RetryAfterIsWaitedForUnlessItIsLong) {
    const WebServer brief(after(1, {.status = 429, .headers = {{"Retry-After", "2"}}}));
    const auto start = Clock::now();
    EXPECT_EQ(info({brief / "dem.tif"})["columns"], 300);
    EXPECT_GT(Clock::now() - start, Seconds(2));

    const WebServer lengthy(after(1, {.status = 503, .headers = {{"Retry-After", "600"}}}));
    EXPECT_THAT(complaint({"info", lengthy / "dem.tif"}),
                testing::ContainsRegex("a wait of (599|600) seconds"));
    EXPECT_EQ(lengthy.requests().size(), 1);
}

TEST_F(NetworkFailures, SilenceTimesOut) {
    const WebServer once(after(1, {.silent = true}));
    EXPECT_EQ(info({once / "dem.tif"}, {"RELIEVO_TIMEOUT=1"})["columns"], 300);
    const WebServer always(after(99, {.silent = true}));
    EXPECT_THAT(complaint({"info", always / "dem.tif"}, {"RELIEVO_TIMEOUT=1"}), HasSubstr("timed out"));
}

TEST_F(NetworkFailures, CancellingHangsUpWithoutWaitingForTheServer) {
    const WebServer server(after(99, {.silent = true}));
    Job<std::shared_ptr<const Dem>> job(Priority::Background);
    job.start([url = server / "dem.tif"](const Progress& progress) {
        return load_dem({{input_path(url)}}, {}, progress);
    });
    ASSERT_TRUE(eventually([&] { return server.kept_waiting() == 1; }));
    job.cancel();
    ThreadPool::shared().wait_until_idle();
    EXPECT_TRUE(eventually([&] { return server.kept_waiting() == 0; }));
    EXPECT_EQ(server.requests().size(), 1); // After a time-out there would have been another.
}

TEST_F(NetworkFailures, RedirectsAreFollowedButNotForEverNorToAFile) {
    const WebServer store(after(0, {}));
    const WebServer server([&](const WebRequest& request) {
        const std::map<std::string, std::string> next{
            {"/a", "/b"}, {"/b", store / "dem.tif"}, {"/loop", "/loop"}, {"/file", "file://" + dem}};
        return WebReply{302, "<html>Moved</html>", {{"Location", next.at(request.target)}}};
    });
    EXPECT_EQ(info({server / "a"}), info({dem}));
    EXPECT_THAT(complaint({"info", server / "loop"}), HasSubstr("redirects more than 10 times"));
    EXPECT_THAT(complaint({"info", server / "file"}),
                HasSubstr(kOnWindows ? "is not a valid URL" // Its libcurl knows nothing of files.
                                     : "redirects to an address that is not allowed"));
}

TEST_F(NetworkFailures, AProxyIsUsedExceptWhereNoProxySays) {
    const WebServer proxy(after(0, {}));
    const WebServer server(after(0, {}));
    const std::string through = "http_proxy=http://" + proxy.host();
    EXPECT_EQ(info({server / "a.tif"}, {through, "no_proxy=", "NO_PROXY="})["columns"], 300);
    EXPECT_EQ(proxy.requests().at(0).target, server / "a.tif");
    EXPECT_THAT(server.requests(), testing::IsEmpty());

    const std::size_t before = proxy.requests().size();
    EXPECT_EQ(info({server / "b.tif"}, {through, "no_proxy=127.0.0.1"})["columns"], 300);
    EXPECT_EQ(proxy.requests().size(), before);
    EXPECT_THAT(
        complaint({"info", server / "c.tif"},
                  {fmt::format("http_proxy=http://127.0.0.1:{}", free_port()), "no_proxy=", "NO_PROXY="}),
        HasSubstr("proxy"));
}

TEST_F(NetworkFailures, AServerThatIgnoresRangesOrHasNoValidatorSendsACogWholeAndOnce) {
    const std::string cog = write_cog("cog.tif");
    const std::string whole = read_file(cog);
    std::atomic<std::size_t> cut_at = whole.size();
    const WebServer ignoring(
        [&](const WebRequest&) { return WebReply{200, whole, {{"ETag", "\"1\""}}, cut_at.load()}; });
    const WebServer unversioned([&](const WebRequest& request) { return file_reply(request, whole, ""); });
    const Image local = picture({cog});
    for (const WebServer* server : {&ignoring, &unversioned}) {
        EXPECT_EQ(picture({*server / "cog.tif"}), local);
        EXPECT_LT(server->bytes_sent(), 1.01 * whole.size());
    }
    cut_at = 1000; // It ignores If-None-Match too, but its ETag tells that the rest is not needed.
    EXPECT_EQ(picture({ignoring / "cog.tif"}), local);
    EXPECT_THAT(complaint({"info", ignoring / "other.tif"}, {"RELIEVO_CACHE_MIB=1"}),
                HasSubstr("RELIEVO_CACHE_MIB"));
}

TEST_F(NetworkFailures, AReplyThatIsCutIsResumedOrElseNamed) {
    const auto cutting = [&](const std::string& etag) {
        return [=, this](const WebRequest& request) {
            WebReply reply = file_reply(request, bytes, etag);
            reply.cut_at = reply.body.size() > 70'000 ? std::optional(30'000) : std::nullopt;
            return reply;
        };
    };
    const WebServer resumable(cutting("\"1\""));
    EXPECT_EQ(info({resumable / "dem.tif"}), info({dem}));
    EXPECT_EQ(resumable.bytes_sent(), bytes.size() + 65536); // Only the first look at it is sent twice.
    const WebServer hopeless(cutting(""));
    EXPECT_THAT(complaint({"info", hopeless / "dem.tif"}), HasSubstr("cut short"));
}

TEST_F(NetworkFailures, AFileThatChangesWhileItIsResumedIsFetchedAfresh) {
    const std::string later = write_raster(folder / "later.tif", scaled(hills({300, 200}), 2), utm(30));
    std::atomic<int> count = 0;
    const WebServer server([&](const WebRequest& request) {
        const int number = count++;
        WebReply reply =
            number < 2 ? file_reply(request, bytes) : file_reply(request, read_file(later), "\"2\"");
        reply.cut_at = number == 1 ? std::optional(100'000) : std::nullopt;
        return reply;
    });
    ASSERT_EQ(online({"export", server / "dem.tif", "-o", home / "out.tif"}).status, 0);
    EXPECT_EQ(largest_difference(band_of(home / "out.tif"), band_of(later)), 0);
}

TEST_F(NetworkFailures, AnErrorPageWithStatus200IsNamedAndNotKept) {
    for (const WebReply& page :
         {WebReply{.body = "\n<!DOCTYPE HTML><title>Log in</title>", .headers = {{"ETag", "\"1\""}}},
          WebReply{.body = "<h1>Oops</h1>", .headers = {{"Content-Type", "text/html; charset=utf-8"}}}}) {
        const WebServer server(after(1, page));
        EXPECT_THAT(complaint({"info", server / "dem.tif"}), HasSubstr("HTML page"));
        EXPECT_EQ(info({server / "dem.tif"})["columns"], 300);
    }
}

TEST_F(NetworkFailures, ACogWhoseRangesFailGivesNoPicture) {
    const std::string whole = read_file(write_cog("cog.tif"));
    const std::vector<std::pair<std::function<WebReply(const WebRequest&)>, std::string>> faults{
        {[](const WebRequest&) { return WebReply{403}; }, "HTTP 403"},
        {[](const WebRequest&) { return WebReply{404}; }, "has gone"},
        {[](const WebRequest&) { return WebReply{.body = "<html>"}; }, "HTML page"},
        {[&](const WebRequest&) { return file_reply({}, whole); }, "stopped answering requests for ranges"},
        {[&](const WebRequest&) { return file_reply({.headers = {{"range", "bytes=1-9"}}}, whole); },
         "another part"},
        {[&](const WebRequest& request) { return file_reply(request, whole, "\"2\""); },
         "has changed on the server"}};
    for (const auto& [fault, words] : faults) {
        const WebServer server([&, &fault = fault](const WebRequest& request) {
            return request.header("range").starts_with("bytes=0-") ? file_reply(request, whole)
                                                                   : fault(request);
        });
        EXPECT_THAT(complaint({"render", server / "cog.tif", "-o", home / "out.png"}), HasSubstr(words));
        EXPECT_FALSE(std::filesystem::exists(home / "out.png"));
    }
}

TEST_F(NetworkFailures, ACogThatHasChangedIsNotAskedForAgain) {
    const std::string whole = read_file(write_cog("cog.tif"));
    std::atomic<bool> changed = false;
    const WebServer server(
        [&](const WebRequest& request) { return file_reply(request, whole, changed ? "\"2\"" : "\"1\""); });
    const auto opened = load_dem({{input_path(server / "cog.tif")}}, {});
    changed = true;
    EXPECT_THROW(std::ignore = opened->cell_at({0.5, 0.5}), Error);
    const std::size_t asked = server.requests().size();
    EXPECT_THROW(std::ignore = opened->cell_at({0.9, 0.9}), Error);
    EXPECT_EQ(server.requests().size(), asked);
}

TEST_F(NetworkFailures, RangesGoInParallelOverAtMostSixConnections) {
    const std::string whole = read_file(write_cog("cog.tif"));
    const auto slowly = [](const WebServer::Handler& handler) {
        return [=](const WebRequest& request) {
            std::this_thread::sleep_for(Milliseconds(100));
            return handler(request);
        };
    };
    const WebServer files(slowly([&](const WebRequest& request) { return file_reply(request, whole); }));
    EXPECT_EQ(info({files / "cog.tif"})["columns"], 2304);
    EXPECT_THAT(files.most_at_once(), testing::AllOf(testing::Ge(2), testing::Le(6)));
    const WebServer tiles(slowly(world_reply));
    std::ignore = info({tiles / "heights/{z}/{x}/{y}.png", "--area", "7,46,9.9,46.4"});
    EXPECT_THAT(tiles.most_at_once(), testing::AllOf(testing::Ge(3), testing::Le(6)));
}

TEST_F(NetworkFailures, ATileThatFailsIsNeitherSeaNorAVoid) {
    const std::string tile = world_reply({"/heights/10/534/362.png"}).body;
    for (const auto& [fault, words] :
         std::vector<std::pair<WebReply, std::string>>{{{403}, "HTTP 403"},
                                                       {{.body = "<html>"}, "HTML page"},
                                                       {{.body = "{}"}, "not a PNG"},
                                                       {{.body = tile.substr(0, 900)}, "cut short"}}) {
        std::atomic<bool> failing = true;
        const WebServer server([&, &fault = fault](const WebRequest& request) {
            return failing && request.target.ends_with("/10/533/363.png") ? fault : world_reply(request);
        });
        const Words place{server / "heights/{z}/{x}/{y}.png", "--area", "7.6,46.1,8.4,46.7", "--zoom", "10"};
        EXPECT_THAT(complaint(Words{"export", "-o", home / "out.stl"} + place),
                    testing::AllOf(HasSubstr("10/533/363.png"), HasSubstr(words)));
        EXPECT_FALSE(std::filesystem::exists(home / "out.stl"));
        failing = false;
        EXPECT_EQ(info(place)["valid_fraction"], 1);
    }
}

} // namespace relievo::test
