#include "cli/commands.hpp"
#include "cli/headless_scene.hpp"
#include "gl/context.hpp"
#include "navigation/camera_moves.hpp"
#include "platform/process.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ctime>
#include <fstream>

namespace relievo {
namespace {

double rounded(double value) {
    return std::round(value * 100) / 100;
}

double percentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return rounded(values[static_cast<std::size_t>(fraction * static_cast<double>(values.size()))]);
}

/// Draws as the window does, onto a render target that stands in for it.
class Bench {
public:
    explicit Bench(const ParsedArguments& arguments)
        : headless_(arguments), pixels_(arguments.scene.picture.resolution), window_(pixels_, 1),
          home_(headless_.first_camera()) {}

    [[nodiscard]] const FrameStats& stats() const { return viewport_.stats(); }

    [[nodiscard]] Camera orbit(double fraction) const {
        const TerrainCollider collider = headless_.terrain.collider();
        return orbited(home_, collider, collider.placement.bounds().centre(), {360 * fraction, 0});
    }

    /// From corner to corner, thirty cells above the ground.
    [[nodiscard]] Camera flight(double fraction) const {
        const TerrainCollider collider = headless_.terrain.collider();
        Camera camera{.position = collider.placement.to_scene({fraction, 1 - fraction}, 0),
                      .heading = 45,
                      .pitch = -15};
        camera.position.y = collider.floor_under(camera.position) +
                            (30 * collider.placement.cell_size(collider.real->size()).x);
        return camera;
    }

    /// Milliseconds for a draft at full size and detail, with any tiles that it has to wait for.
    double still(const Camera& camera) {
        Viewport::Content content = headless_.content(camera, pixels_);
        content.quality = Quality::Draft;
        return timed([&] { viewport_.finish(headless_.terrain, content); });
    }

    /// Milliseconds for the frame that follows a change.
    double moving(const Camera& camera) {
        return timed([&] {
            headless_.terrain.update(headless_.scene, {});
            viewport_.advance(headless_.terrain, headless_.content(camera, pixels_));
        });
    }

    /// Milliseconds for the frame that follows a move of the sun.
    double turn_sun() {
        headless_.scene.look.sun_azimuth = std::fmod(headless_.scene.look.sun_azimuth + 7, 360);
        return moving(orbit(0));
    }

    void scale_height(double factor) {
        headless_.scene.relief.vertical = {VerticalScale::Form::Height,
                                           headless_.terrain.placement().height_range() * factor};
    }

private:
    double timed(const std::function<void()>& draw) {
        const auto start = Clock::now();
        draw();
        viewport_.present(window_.framebuffer(), full_rect(pixels_));
        glFinish();
        return Milliseconds(Clock::now() - start).count();
    }

    HeadlessScene headless_;
    Viewport viewport_;
    glm::ivec2 pixels_;
    gl::RenderTarget window_;
    Camera home_;
};

/// Measures `count` frames, each given its fraction of the way.
std::vector<double> series(int count, const std::function<double(double)>& frame) {
    std::vector<double> values;
    values.reserve(count);
    for (int i = 1; i <= count; ++i) {
        values.push_back(frame(static_cast<double>(i) / count));
    }
    return values;
}

} // namespace

void run_benchmark(const ParsedArguments& arguments) {
    share_one_heap(); // As the window does.
    nlohmann::ordered_json report;
    Bench bench(arguments);
    bench.still(bench.orbit(0));
    report["first_frame_ms"] = std::round(time_since_process_start().count());

    std::vector<double> triangles;
    double error_px = 0;
    const auto still = series(24, [&](double fraction) {
        const double took = bench.still(bench.orbit(fraction));
        triangles.push_back(static_cast<double>(bench.stats().triangles));
        error_px = std::max(error_px, bench.stats().error_px);
        return took;
    });
    report["frame_ms_median"] = percentile(still, 0.5);
    report["triangles"] = std::lround(percentile(triangles, 0.5));
    report["screen_error_px"] = rounded(error_px);

    const auto moving = series(120, [&](double fraction) { return bench.moving(bench.orbit(fraction)); });
    report["moving_frame_ms_median"] = percentile(moving, 0.5);
    report["moving_resolution"] = {bench.stats().pixels.x, bench.stats().pixels.y};
    report["moving_triangles"] = bench.stats().triangles;
    report["moving_error_px"] = rounded(bench.stats().error_px);

    bool raise = false;
    const auto height_changes = series(10, [&](double) {
        raise = !raise;
        bench.scale_height(raise ? 2 : 0.5);
        return bench.moving(bench.orbit(0));
    });
    report["height_change_ms"] = percentile(height_changes, 0.5);
    report["sun_change_ms"] = percentile(series(10, [&](double) { return bench.turn_sun(); }), 0.5);

    if (arguments.flight_frames > 0) {
        const auto flight = series(arguments.flight_frames,
                                   [&](double fraction) { return bench.moving(bench.flight(fraction)); });
        report["flight_frame_ms_median"] = percentile(flight, 0.5);
        report["flight_frame_ms_p99"] = percentile(flight, 0.99);
    }

    report["peak_rss_mib"] = peak_resident_mib();
    report["renderer"] = gl::renderer_name();
    fmt::print("{}\n", report.dump(2));
}

} // namespace relievo
