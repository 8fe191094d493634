#include "io/heights/open_dem.hpp"
#include "platform/disk_cache.hpp"
#include "support/reading.hpp"

#include <thread>

namespace relievo::test {
namespace {

class CountedHeights final : public HeightSource {
public:
    [[nodiscard]] glm::ivec2 size() const override { return cells_.size(); }
    [[nodiscard]] Grid<float> read(int /*level*/, const CellRect& rect) const override {
        ++reads;
        return cells_.crop(rect);
    }

    mutable std::atomic<int> reads = 0;

private:
    Grid<float> cells_ = with_voids(rough_heights({2000, 1500}, 3), 3);
};

class PyramidCache : public testing::Test {
protected:
    PyramidCache() { clear_cache(); }

    static std::filesystem::path only_entry() {
        const Paths entries(std::filesystem::directory_iterator(cache_folder()), {});
        EXPECT_EQ(entries.size(), 1);
        return entries.at(0);
    }

    /// Whether it had to scan.
    bool opens_as(const Pyramid& truth) {
        source->reads = 0;
        const Pyramid pyramid(source, options);
        const bool scanned = source->reads > 0;
        EXPECT_EQ(pyramid.stats().range, truth.stats().range);
        for (const int level : {1, 2, 5}) {
            const CellRect rect{{3, 7}, {900, 700}};
            EXPECT_EQ(largest_difference(pyramid.read(level, rect).heights, truth.read(level, rect).heights),
                      0)
                << level;
            EXPECT_EQ(largest_difference(pyramid.read(level, rect).residual_error,
                                         truth.read(level, rect).residual_error),
                      0)
                << level;
        }
        return scanned;
    }

    std::shared_ptr<CountedHeights> source = std::make_shared<CountedHeights>();
    VoidMarkers markers{std::nullopt};
    const PyramidOptions options{.budget = 10 << 20, .identity = [] { return "a"; }, .markers = &markers};
};

} // namespace

TEST_F(PyramidCache, GivesWhatTheScanDidAndIsRebuiltWhenDamaged) {
    const Pyramid truth(source, {.budget = options.budget});
    EXPECT_TRUE(opens_as(truth));
    EXPECT_FALSE(opens_as(truth));
    EXPECT_EQ(source->reads, 0);

    const std::string whole = read_file(only_entry().string());
    for (const std::string& damaged :
         {std::string(whole).replace(2, 1, "?"), whole.substr(0, whole.size() / 2), std::string()}) {
        write_file(only_entry().string(), damaged);
        EXPECT_TRUE(opens_as(truth));
        EXPECT_FALSE(opens_as(truth));
    }
    // A fine level is not read until it is needed, and then comes from the cells instead.
    write_file(only_entry().string(), std::string(whole).replace(200'000, 8, "damaged!"));
    EXPECT_FALSE(opens_as(truth));
    EXPECT_TRUE(opens_as(truth));
}

TEST_F(PyramidCache, NeverOutlivesAChangeToAFileOrAnOverride) {
    const Folder folder;
    const auto write = [&](double low) {
        const auto slope = [=](int x, int y) { return x + y == 9 ? -9999 : low + x + y; };
        write_raster(folder / "a.tif", heights_from({2400, 2100}, slope), utm(1));
        std::filesystem::last_write_time(folder / "a.tif", {}); // As a copy that keeps dates would.
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    };
    write(5);
    run({"gdalbuildvrt", folder / "a.vrt", folder / "a.tif"});
    const auto open = [&](const DemImport& import = {}) {
        std::this_thread::sleep_for(std::chrono::milliseconds(30)); // What has only just changed is not kept.
        return load_dem({{folder / "a.vrt"}, import}, {.budget = MemoryBudget::of(64)});
    };
    const auto first = open();
    const auto stored = file_stamp(only_entry()).substr(0, 12);
    EXPECT_EQ(open()->notes, first->notes);
    EXPECT_EQ(file_stamp(only_entry()).substr(0, 12), stored) << "it is the same file";
    EXPECT_EQ(open({.unit_m = 1000})->pyramid->stats().range.low, 5000);
    write(7);
    EXPECT_EQ(open()->pyramid->stats().range.low, 7);
    EXPECT_EQ(folder.names(), (Words{"a.tif", "a.vrt"}));
}

TEST_F(PyramidCache, KeepsToItsLimitAndCanBeClearedOrBeUnwritable) {
    const Folder folder;
    const std::string dem = write_raster(
        folder / "a.tif", heights_from({2400, 2100}, [](int x, int y) { return x + y; }), utm(1));
    const Words info{"info", dem, "--memory", "64"};
    for (const char* unit : {"m", "ft", "cm"}) {
        EXPECT_EQ(relievo(info + Words{"--height-unit", unit}, {"RELIEVO_CACHE_MIB=20"}).status, 0);
    }
    EXPECT_THAT(cache_size(), testing::AllOf(testing::Gt(10 << 20), testing::Le(20 << 20)));
    EXPECT_THAT(relievo({"cache", "--clear"}).out, testing::ContainsRegex("Size +0 MiB"));
    EXPECT_EQ(cache_size(), 0);

    EXPECT_EQ(relievo(info, {"XDG_CACHE_HOME=" + dem}).out, relievo(info).out);
    clear_cache();
    EXPECT_EQ(run(Words{"prlimit", "--fsize=100000", RELIEVO_PROGRAM} + info).status, 0);
    EXPECT_EQ(cache_size(), 0);
}

TEST(StripCache, ANarrowReadOfAWideFileIsRightAndNeedsItsRowsOnlyOnce) {
    const Folder folder;
    const Grid<float> truth = hills({5000, 100});
    const std::string file =
        write_raster(folder / "a.tif", truth, {.type = "Int16", .options = {"COMPRESS=DEFLATE"}});
    const auto heights =
        open_dem({file}, {}, MemoryBudget{.file_blocks = 1}).heights; // GDAL can then keep nothing.
    const CellRect first{{4000, 20}, {4300, 100}};
    EXPECT_EQ(heights->read(0, first), truth.crop(first));
    std::filesystem::resize_file(file, 2000);
    EXPECT_EQ(heights->read(0, first.moved({-3999, -7})), truth.crop(first.moved({-3999, -7})));
    EXPECT_THROW(std::ignore = heights->read(0, full_rect(truth.size())), Error);
}

} // namespace relievo::test
