#include "support/online.hpp"

namespace relievo::test {

class DiskCache : public Online {
protected:
    [[nodiscard]] std::uintmax_t cached_bytes() const {
        std::uintmax_t total = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "cache")) {
            total += entry.is_regular_file() ? entry.file_size() : 0;
        }
        return total;
    }

    /// nginx tells versions apart by their size and by the second in which they were written.
    static void make_later(const std::string& file) {
        std::filesystem::last_write_time(file,
                                         std::filesystem::last_write_time(file) + std::chrono::minutes(1));
    }
};

TEST_F(DiskCache, AFileIsFetchedAgainOnlyOnceItHasChanged) {
    for (const std::string directives : {"", "etag off;"}) {
        const std::string dem = write_raster(folder / "dem.tif", hills({200, 200}), utm(30));
        Nginx server(folder, false, directives);
        const auto before = info({server / "dem.tif"});
        EXPECT_GE(server.take_bytes_sent(), std::filesystem::file_size(dem));
        EXPECT_EQ(info({server / "dem.tif"}), before);
        EXPECT_EQ(server.take_bytes_sent(), 0);

        make_later(write_raster(dem, scaled(hills({200, 200}), 1, 50), utm(30)));
        EXPECT_EQ(info({server / "dem.tif", "--offline"}), before);
        EXPECT_EQ(info({server / "dem.tif"})["max"], before["max"].get<double>() + 50);
    }
}

TEST_F(DiskCache, ACogThatHasChangedIsNotMixedWithItsOldParts) {
    write_cog("cog.tif");
    const Nginx server(folder);
    std::ignore =
        info({server / "cog.tif", "--memory", "64", "--at",
              fmt::format("{},{}", utm(10).transform->at(0) + 5000, utm(10).transform->at(3) - 5000)});
    const std::string later = write_cog("cog.tif", 1000);
    make_later(later);
    ASSERT_EQ(online({"export", server / "cog.tif", "-o", home / "out.tif"}).status, 0);
    EXPECT_EQ(largest_difference(band_of(home / "out.tif"), band_of(later)), 0);
}

TEST_F(DiskCache, TilesAreKeptForTheirLifetimeAndThenConfirmed) {
    for (const auto& [rule, asks_again] : {std::pair("max-age=600", false), {"no-cache", true}}) {
        const WebServer server([rule = rule](const WebRequest& request) {
            WebReply reply = world_reply(request);
            reply.headers["Cache-Control"] = rule;
            return reply;
        });
        const Words place{server / "heights/{z}/{x}/{y}.png", "--area", "7.9,46.4,8.1,46.6"};
        const auto first = info(place);
        const std::size_t requests = server.requests().size();
        const std::size_t sent = server.bytes_sent();
        EXPECT_EQ(info(place + Words{"--offline"}), first);
        EXPECT_EQ(server.requests().size(), requests);
        EXPECT_EQ(info(place), first);
        EXPECT_EQ(server.requests().size() > requests, asks_again);
        EXPECT_EQ(server.bytes_sent(), sent);
    }
}

TEST_F(DiskCache, StaysWithinItsLimitWhileReadingMoreThanThat) {
    const std::string cog = write_cog("cog.tif");
    const Nginx server(folder);
    EXPECT_EQ(info({server / "cog.tif"}, {"RELIEVO_CACHE_MIB=2"}), info({cog}));
    EXPECT_THAT(cached_bytes(), testing::AllOf(testing::Gt(1U << 20U), testing::Le(2U << 20U)));
}

TEST_F(DiskCache, IsSharedByProgramsThatRunAtOnce) {
    const std::string cog = write_cog("cog.tif");
    const std::string plain = write_raster(folder / "plain.tif", hills({700, 700}), utm(30));
    const Nginx server(folder);
    std::list<std::pair<std::string, Process>> programs;
    for (const std::string name : {"cog.tif", "plain.tif", "cog.tif", "plain.tif", "cog.tif", "plain.tif"}) {
        programs.emplace_back(
            std::piecewise_construct, std::tuple(name),
            std::tuple(Words{RELIEVO_PROGRAM, "info", "--json", server / name}, environment()));
    }
    for (auto& [name, program] : programs) {
        const Outcome outcome = program.wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(nlohmann::json::parse(outcome.out), info({folder / name}));
    }
    EXPECT_EQ(info({server / "cog.tif", "--offline"}), info({cog}));
    EXPECT_EQ(info({server / "plain.tif", "--offline"}), info({plain}));
}

TEST_F(DiskCache, DamagedEntriesAreFetchedAgain) {
    write_cog("cog.tif");
    const Nginx server(folder);
    const auto sound = info({server / "cog.tif"});
    for (const auto& entry : std::filesystem::directory_iterator(home / "cache/relievo")) {
        if (entry.path().extension() == ".http") {
            std::string stored = read_file(entry.path().string());
            write_file(entry.path().string(), stored.replace(stored.size() - 8, 8, "damaged!"));
        }
    }
    EXPECT_EQ(info({server / "cog.tif"}), sound);
    ASSERT_EQ(online({"cache", "--clear"}).status, 0);
    EXPECT_THAT(complaint({"info", server / "cog.tif", "--offline"}), testing::HasSubstr("offline"));
}

} // namespace relievo::test
