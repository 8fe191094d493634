// Everything that crosses threads. scripts/sanitize runs these under ThreadSanitizer and AddressSanitizer.
#include "app/opener.hpp"
#include "gl/headless_context.hpp"
#include "navigation/camera_moves.hpp"
#include "render/viewport.hpp"
#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <random>

namespace relievo::test {
namespace {

using namespace std::chrono_literals;

struct Number {
    int value;
    [[nodiscard]] static std::size_t bytes() { return 10; }
};

/// Loads the root and the tiles whose x is in `xs`.
void load(TileStream<Number>& stream, std::initializer_list<int> xs, std::size_t budget) {
    std::vector<TileRequest> needs{{{.level = 8}}};
    for (const int x : xs) {
        needs.push_back({{.x = x}});
    }
    while (stream.request(needs, budget) > 0) {
        stream.collect(Clock::now() + 1min, true);
    }
}

Opener::News next_whole(Opener& opener) {
    std::optional<Opener::News> news;
    EXPECT_TRUE(
        eventually([&] { return (news = opener.poll()) && news->kind != Opener::News::Kind::DemPreview; }));
    if (news) {
        opener.keep(news->terrain);
    }
    return news.value_or(Opener::News());
}

/// Too large for the smallest memory budget to hold.
std::string write_large_dem(const std::string& file, bool overviews) {
    Format format = utm(10);
    format.overviews = overviews;
    const auto hills = [](int x, int y) {
        return 900 + (600 * std::sin(x / 170.0) * std::cos(y / 130.0)) + (x % 7);
    };
    return write_raster(file, heights_from({2300, 1900}, hills), format);
}

} // namespace

TEST(Streaming, EvictsTheLeastRecentlyNeededAndNeverWhatIsNeeded) {
    TileStream<Number> stream(
        {.level = 8}, [](const TileKey& key, const std::stop_token&) { return Number{key.level + key.x}; });
    load(stream, {1}, 40);
    load(stream, {2}, 40);
    load(stream, {3}, 40);
    load(stream, {1}, 40);
    load(stream, {4}, 40);
    EXPECT_EQ(stream.bytes(), 40);
    EXPECT_EQ(stream.find({.x = 2}), nullptr);
    EXPECT_EQ(stream.best_for({.x = 1}).value, 1);
    EXPECT_EQ(stream.best_for({.x = 2}).value, 8) << "the root stands in";

    load(stream, {5, 6}, 0);
    EXPECT_EQ(stream.size(), 3);
}

TEST(Streaming, ATileThatFailsStaysFailedUntilARetrySucceeds) {
    std::atomic<bool> broken = true;
    TileStream<Number> stream({.level = 8}, [&](const TileKey& key, const std::stop_token&) {
        return key.x == 1 && broken ? throw Error("bad") : Number{key.x};
    });
    const auto failures = [&] {
        load(stream, {1, 2}, 100);
        ReadFailures found;
        stream.add_failures(std::array{TileRequest{{.x = 1}}, TileRequest{{.x = 2}}}, found);
        return found;
    };
    EXPECT_EQ(failures(), ReadFailures{{.message = "bad"}});
    EXPECT_NE(stream.find({.x = 2}), nullptr);
    stream.retry();
    EXPECT_EQ(failures().size(), 1);
    broken = false;
    EXPECT_EQ(failures().size(), 1);
    stream.retry();
    EXPECT_TRUE(failures().empty());
    EXPECT_NE(stream.find({.x = 1}), nullptr);
}

TEST(Streaming, AStreamGoesWithoutWaitingForItsRead) {
    std::latch started(1);
    std::latch release(1);
    std::atomic<bool> told_to_stop = false;
    {
        TileStream<Number> stream({.level = 8}, [&](const TileKey&, const std::stop_token& stop) {
            started.count_down();
            release.wait();
            told_to_stop = stop.stop_requested();
            return Number{};
        });
        stream.request(std::array{TileRequest{}}, 100);
        started.wait();
    }
    release.count_down();
    ThreadPool::shared().wait_until_idle();
    EXPECT_TRUE(told_to_stop);
}

TEST(Streaming, ALargeFileIsPreviewedBeforeItIsScanned) {
    const Folder folder;
    std::vector<Terrain> previews;
    const Terrain terrain = load_terrain({.dem = {write_large_dem(folder / "a.tif", false)}},
                                         {.budget = MemoryBudget::of(64), .on_preview = [&](Terrain preview) {
                                              previews.push_back(std::move(preview));
                                          }});
    ASSERT_FALSE(previews.empty());
    EXPECT_EQ(place(*previews[0].dem, {}).extent, place(*terrain.dem, {}).extent);
    EXPECT_NEAR(previews[0].dem->pyramid->stats().range.high, 1500, 100);
    EXPECT_LE(terrain.dem->pyramid->bytes(), MemoryBudget::of(64).heights);
    EXPECT_EQ(folder.names(), Words{"a.tif"});
}

TEST(Streaming, ATextureStaysOnlyWithItsOwnGround) {
    const Folder folder;
    const std::string first = write_heightmap(folder / "first.png", rough_heights({40, 30}, 1));
    const std::string repainted = write_heightmap(folder / "repainted.png", rough_heights({40, 30}, 2));
    const std::string other = write_heightmap(folder / "other.png", rough_heights({20, 20}, 3));
    const std::string texture = write_image(folder / "texture.png", quadrants({8, 8}));
    Opener opener([] {});
    const auto open = [&](const std::string& file) {
        opener.open({file}, ui::FileRole::ByContent);
        return next_whole(opener).terrain;
    };

    opener.open_sample();
    EXPECT_TRUE(next_whole(opener).terrain.texture.pixels);
    EXPECT_FALSE(open(first).texture.pixels);
    EXPECT_EQ(open(texture).sources, (Sources{{first}, {texture}}));
    EXPECT_EQ(open(repainted).sources, (Sources{{repainted}, {texture}}));
    opener.swap();
    EXPECT_EQ(next_whole(opener).terrain.sources, (Sources{{texture}, {repainted}}));
    EXPECT_FALSE(open(other).texture.pixels);

    opener.open({first}, ui::FileRole::Dem);
    opener.open({texture}, ui::FileRole::Texture);
    next_whole(opener);
    EXPECT_EQ(next_whole(opener).terrain.sources, (Sources{{first}, {texture}})) << "it waits for its DEM";
}

TEST(Streaming, OpeningCancellingAndReopeningMidLoadEndsInTheSamePicture) {
    const Folder folder;
    const std::string texture =
        write_image(folder / "texture.tif", quadrants({1900, 1500}), {.driver = "GTiff"});
    const std::vector<std::filesystem::path> files{
        write_large_dem(folder / "scan.tif", false), write_large_dem(folder / "overviews.tif", true),
        write_heightmap(folder / "small.png", rough_heights({300, 200}, 1)), texture,
        write_file(folder / "cut.tif", read_file(folder / "scan.tif").substr(0, 9'000'000))};
    const HeadlessContext context;
    Scene scene{.quality = Quality::Draft, .memory_mib = 64};
    const LoadOptions options{.budget = MemoryBudget::of(scene.memory_mib)};
    TerrainModule terrain(load_terrain({{files[0]}, {texture}}, options), scene);
    Viewport viewport;
    const auto content = [&](double closeness) {
        const TerrainCollider collider = terrain.collider();
        const Camera home = home_view(collider.placement.bounds(), 1.5);
        return Viewport::Content::of(terrain, scene,
                                     zoomed(home, collider, point_along(home.axis(), collider), closeness),
                                     {240, 160});
    };
    viewport.finish(terrain, content(0.2));
    const Image undisturbed = viewport.read();

    Opener opener([] {});
    opener.set_memory(scene.memory_mib);
    std::mt19937 random(7);
    for (int step = 0; step < 300; ++step) {
        const unsigned dice = random() % 20;
        if (dice < 3) {
            opener.open({files[random() % files.size()]}, ui::FileRole::ByContent);
        } else if (dice == 3) {
            opener.cancel();
        } else if (dice == 4) {
            scene.meshing = {.automatic = random() % 2 == 0, .num = 1 + static_cast<int>(random() % 150)};
        }
        try {
            if (auto news = opener.poll()) {
                terrain.open(std::move(news->terrain));
            }
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find("cut.tif"), std::string::npos) << error.what();
        }
        terrain.update(scene, 0ms);
        viewport.advance(terrain, content(1.0 / (1 + (step / 4 % 30))));
    }

    scene.meshing = {};
    opener.cancel(); // Or the cut file might still fail first.
    opener.open({files[0], texture}, ui::FileRole::ByContent);
    terrain.open(next_whole(opener).terrain);
    terrain.update(scene, 0ms);
    viewport.finish(terrain, content(0.2));
    EXPECT_EQ(mean_difference(viewport.read(), undisturbed), 0);
}

TEST(Streaming, TheWindowsStepsSettleOnTheRenderedPicture) {
    const HeadlessContext context;
    const Scene scene;
    TerrainModule terrain(load_terrain({}, {}), scene);
    const auto content =
        Viewport::Content::of(terrain, scene, home_view(terrain.placement().bounds(), 1.5), {900, 600});
    Viewport stepped;
    ASSERT_TRUE(eventually([&] { return !stepped.advance(terrain, content).resume_in; }));
    EXPECT_EQ(stepped.stats().missing_tiles, 0);
    EXPECT_LE(stepped.stats().error_px, 2);
    Viewport at_once;
    at_once.finish(terrain, content);
    // Equal, unless the machine is fast enough to have kept its morphing frame.
    EXPECT_LT(mean_difference(stepped.read(), at_once.read()), 0.5);
}

} // namespace relievo::test
