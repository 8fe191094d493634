// Everything that crosses threads. scripts/sanitize runs these under ThreadSanitizer and AddressSanitizer.
#include "gl/headless_context.hpp"
#include "navigation/camera_moves.hpp"
#include "render/viewport.hpp"
#include "scene/layers/presets.hpp"
#include "scene/scene_inputs.hpp"
#include "support/cameras.hpp"
#include "support/fixtures.hpp"
#include "support/gate.hpp"
#include "support/system.hpp"
#include "workspace/file_sorter.hpp"
#include "workspace/workspace.hpp"

#include <gtest/gtest.h>

#include <random>
#include <thread>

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

/// Counts the reads that come from the thread that made it.
class WatchedHeights final : public HeightSource {
public:
    [[nodiscard]] glm::ivec2 size() const override { return cells_.size(); }
    [[nodiscard]] Grid<float> read(int /*level*/, const CellRect& rect) const override {
        ++(std::this_thread::get_id() == owner_ ? own_reads : other_reads);
        return cells_.crop(rect);
    }

    mutable std::atomic<int> own_reads = 0;
    mutable std::atomic<int> other_reads = 0;

private:
    Grid<float> cells_ = rough_heights({2100, 1100}, 2);
    std::thread::id owner_ = std::this_thread::get_id();
};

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
    Gate started;
    Gate release;
    std::atomic<bool> told_to_stop = false;
    {
        TileStream<Number> stream({.level = 8}, [&](const TileKey&, const std::stop_token& stop) {
            started.open();
            release.wait();
            told_to_stop = stop.stop_requested();
            return Number{};
        });
        stream.request(std::array{TileRequest{}}, 100);
        started.wait();
    }
    release.open();
    ThreadPool::shared().wait_until_idle();
    EXPECT_TRUE(told_to_stop);
}

TEST(Streaming, ALargeFileIsPreviewedBeforeItIsScanned) {
    const Folder folder;
    std::vector<std::shared_ptr<const Dem>> previews;
    const Terrain terrain =
        load_terrain({.dem = {{write_large_dem(folder / "a.tif", false)}}},
                     {.budget = MemoryBudget::of(64), .on_preview = [&](std::shared_ptr<const Dem> preview) {
                          previews.push_back(std::move(preview));
                      }});
    ASSERT_FALSE(previews.empty());
    EXPECT_EQ(place(*previews[0], {}).extent, place(*terrain.dem, {}).extent);
    EXPECT_NEAR(previews[0]->pyramid->stats().range.high, 1500, 100);
    EXPECT_LE(terrain.dem->pyramid->bytes(), MemoryBudget::of(64).heights);
    EXPECT_EQ(folder.names(), Words{"a.tif"});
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
    Workspace workspace({.relief = window_defaults().relief, .quality = Quality::Draft, .memory_mib = 64},
                        [] {});
    Viewport viewport;
    const auto content = [&](double closeness) {
        workspace.advance();
        const TerrainCollider collider = workspace.terrain().collider().exact();
        const Camera home = overview(collider.placement.bounds(), 1.5);
        return Viewport::Content::of(workspace.terrain(), workspace.scene(),
                                     zoomed(home, collider, point_along(home.axis(), collider), closeness),
                                     {240, 160});
    };
    const auto final_picture = [&] {
        workspace.cancel_loading(); // Or the cut file might still fail first.
        workspace.open({files[0], texture}, FileRole::ByContent);
        EXPECT_TRUE(eventually([&] {
            workspace.poll();
            return !workspace.expecting_files();
        }));
        workspace.edit([&](Scene& scene) {
            scene.meshing = {};
            scene.layers = {{.image = {{texture}}}, {.kind = LayerKind::Slope, .style = {.opacity = 0.5}}};
        });
        viewport.finish(workspace.terrain(), content(0.2));
        return viewport.read();
    };
    const Image undisturbed = final_picture();

    std::mt19937 random(7);
    for (int step = 0; step < 300; ++step) {
        const unsigned dice = random() % 20;
        if (dice < 3) {
            workspace.open({files[random() % files.size()]}, FileRole::ByContent);
        } else if (dice == 3) {
            workspace.cancel_loading();
        } else if (dice == 4) {
            workspace.edit([&](Scene& scene) {
                scene.meshing = {.automatic = random() % 2 == 0, .num = 1 + static_cast<int>(random() % 150)};
            });
        } else if (dice == 5) {
            workspace.edit([&](Scene& scene) { scene.layers.back().style.opacity = step / 300.0; });
        } else if (dice == 6) {
            workspace.undo();
        }
        try {
            workspace.poll();
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find("cut.tif"), std::string::npos) << error.what();
        }
        viewport.advance(workspace.terrain(), content(1.0 / (1 + (step / 4 % 30))));
    }
    EXPECT_EQ(mean_difference(final_picture(), undisturbed), 0);
}

TEST(Streaming, TheWindowsThreadReadsNoCellsAndItsPicksBecomeExact) {
    const auto file = std::make_shared<WatchedHeights>();
    const auto pyramid = std::make_shared<Pyramid>(file, PyramidOptions{.budget = 2 << 20});
    const Scene scene{.look = {.occlusion = 0}}; // Its tiles take a sanitizer a minute.
    const HeadlessContext context;
    file->own_reads = file->other_reads = 0;
    TerrainModule terrain({.dem = std::make_shared<Dem>(Dem{.size = file->size(), .pyramid = pyramid})},
                          scene, [] {});
    const Camera camera{.position = {3, 21, 4}, .pitch = -70};
    Viewport viewport;
    ASSERT_TRUE(eventually([&] {
        terrain.update(scene, {});
        std::ignore = terrain.collider().hit(camera.axis());
        return !viewport.advance(terrain, Viewport::Content::of(terrain, scene, camera, {300, 200}))
                    .resume_in;
    }));
    EXPECT_EQ(file->own_reads, 0);
    EXPECT_GT(file->other_reads, 0);

    const auto exact = terrain.collider().exact().hit(camera.axis());
    ASSERT_TRUE(exact);
    EXPECT_TRUE(eventually([&] {
        terrain.update(scene, {});
        return terrain.collider().hit(camera.axis()) == exact;
    }));
}

TEST(Streaming, TheWindowsStepsSettleOnTheRenderedPicture) {
    const HeadlessContext context;
    const Scene scene;
    TerrainModule terrain(load_terrain(sources_of(scene), {}), scene);
    const auto content =
        Viewport::Content::of(terrain, scene, overview(terrain.placement().bounds(), 1.5), {900, 600});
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
