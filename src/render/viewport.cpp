#include "render/viewport.hpp"

#include "gl/context.hpp"

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kStillAfter = 120ms; ///< Longer than the gaps within a drag.
constexpr auto kMovingLoadTime = 3ms;
constexpr auto kStepTime = 20ms;
constexpr auto kHoldTime = 300ms;
constexpr auto kRedrawWhileLoading = 200ms;
constexpr auto kFirstRetry = 1s; ///< It doubles each time, up to half a minute.

const gl::RenderTarget& fit(std::optional<gl::RenderTarget>& target, glm::ivec2 size, int samples) {
    if (!target || target->size() != size || target->samples() != samples) {
        target.emplace(size, samples);
    }
    return *target;
}

} // namespace

Viewport::Step Viewport::advance(TerrainModule& terrain, const Content& content) {
    if (content != content_) {
        const bool same_view = content.camera == content_.camera && content.pixels == content_.pixels;
        if (!same_view) {
            hold_until_ = {};
        } else if (content.generation != content_.generation && stage_ != Stage::Stale) {
            hold_until_ = Clock::now() + kHoldTime;
        }
        only_camera_moved_ =
            std::tie(content.generation, content.style_revision, content.placement, content.look) ==
            std::tie(content_.generation, content_.style_revision, content_.placement, content_.look);
        restyled_ |= content.style_revision != content_.style_revision;
        if (content.generation != content_.generation || restyled_) {
            failures_.clear();
        }
        content_ = content;
        stage_ = Stage::Stale;
    }

    try {
        return next_step(terrain);
    } catch (const std::exception&) {
        stage_ = Stage::Final; // To try again at once would fail again.
        throw;
    }
}

Viewport::Step Viewport::next_step(TerrainModule& terrain) {
    switch (stage_) {
    case Stage::Stale:
        return step_after(draw_quickly(terrain, false));
    case Stage::Moving:
        if (const Milliseconds unrest = shown_at_ + kStillAfter - Clock::now(); unrest > 0ms) {
            return {.resume_in = unrest};
        }
        return step_after(draw_quickly(terrain, true));
    case Stage::Gathering:
        return step_after(gather(terrain, true));
    case Stage::Refining:
        return step_after(refine(terrain));
    case Stage::Final:
        break;
    }
    return failures_.empty() ? Step() : retry_when_due(terrain);
}

Viewport::Step Viewport::retry_when_due(TerrainModule& terrain) {
    if (const Milliseconds rest = shown_at_ + (kFirstRetry * (1 << std::min(retries_, 5))) - Clock::now();
        rest > 0ms) {
        return {.resume_in = rest};
    }
    ++retries_;
    shown_at_ = Clock::now();
    terrain.retry_failed();
    stage_ = Stage::Gathering;
    return step_after(false);
}

Viewport::Step Viewport::step_after(bool new_picture) const {
    return {.new_picture = new_picture,
            .resume_in =
                stage_ == Stage::Final && failures_.empty() ? std::nullopt : std::optional(Milliseconds(0))};
}

bool Viewport::draw_quickly(TerrainModule& terrain, bool sharp) {
    // With vsync, the last swap may still be waiting for the display, which is no part of this frame's time.
    glFinish();
    const auto start = Clock::now();
    const bool holding = start < hold_until_;
    const FrameSettings still = still_settings(terrain);
    FrameSettings frame_settings =
        frame_budget_.choose(terrain.lod_source(content_.look), view_of(still), still, only_camera_moved_);
    if (sharp) {
        frame_settings.detail.error_px *= static_cast<double>(content_.pixels.y) / frame_settings.pixels.y;
        frame_settings.pixels = content_.pixels;
    }
    const bool patient = std::exchange(restyled_, false) || holding || sharp || !terrain.drawable();
    const FramePlan plan = terrain.plan(view_of(frame_settings), frame_settings.detail, content_.look,
                                        start + (patient ? kStepTime : kMovingLoadTime));
    if ((holding || !plan.drawable) && plan.missing_tiles > 0) {
        return false;
    }
    begin(terrain, plan, frame_settings, frame_settings.samples > 1);
    carry_on(terrain, frame_.steps);
    if (!sharp) {
        frame_budget_.record(frame_settings, stats_.triangles, Milliseconds(stats_.milliseconds));
    }
    const Stage next = sharp ? Stage::Gathering : Stage::Moving;
    stage_ = frame_settings.as_good_as(still) && plan.missing_tiles == 0 ? Stage::Final : next;
    return true;
}

bool Viewport::gather(TerrainModule& terrain, bool interim) {
    const FrameSettings frame_settings = still_settings(terrain);
    const FramePlan plan =
        terrain.plan(view_of(frame_settings), frame_settings.detail, content_.look, Clock::now() + kStepTime);
    if (plan.missing_tiles > 0) {
        const bool redraw =
            interim && stats_.missing_tiles > 0 && Clock::now() > shown_at_ + kRedrawWhileLoading;
        return redraw && draw_quickly(terrain, true);
    }
    failures_ = plan.failures;
    retries_ = failures_.empty() ? 0 : retries_;
    begin(terrain, plan, frame_settings, true);
    stage_ = Stage::Refining;
    return false;
}

bool Viewport::refine(TerrainModule& terrain) {
    for (const auto deadline = Clock::now() + kStepTime; Clock::now() < deadline;) {
        if (carry_on(terrain, 1)) {
            stage_ = Stage::Final;
            return true;
        }
    }
    return false;
}

void Viewport::finish(TerrainModule& terrain, const Content& content) {
    content_ = content;
    const FrameSettings frame_settings = still_settings(terrain);
    const FramePlan plan =
        terrain.plan(view_of(frame_settings), frame_settings.detail, content_.look, Clock::now() + 24h);
    throw_if_any(plan.failures);
    begin(terrain, plan, frame_settings, frame_settings.samples > 1);
    carry_on(terrain, frame_.steps);
    stage_ = Stage::Final;
}

bool Viewport::step_to_final(TerrainModule& terrain, const Content& content) {
    if (content != content_ || stage_ < Stage::Gathering) {
        content_ = content;
        stage_ = Stage::Gathering;
    }
    if (stage_ == Stage::Gathering) {
        gather(terrain, false);
        throw_if_any(failures_);
    } else if (stage_ == Stage::Refining) {
        refine(terrain);
    }
    return stage_ == Stage::Final;
}

void Viewport::record_turn(Milliseconds took) {
    if (stage_ == Stage::Moving) {
        frame_budget_.record_overhead(took - Milliseconds(stats_.milliseconds));
    }
}

FrameSettings Viewport::still_settings(const TerrainModule& terrain) const {
    return terrain.still_settings(content_.look, content_.quality, content_.pixels);
}

ViewState Viewport::view_of(const FrameSettings& frame_settings) const {
    // A moving frame has fewer pixels, and is stretched to the picture's exact shape.
    const glm::dvec2 pixels(content_.pixels);
    ViewState view{content_.camera, pixels * (frame_settings.pixels.y / pixels.y)};
    if (const auto& part = content_.part) {
        const glm::dvec2 half = glm::dvec2(content_.pixels) / 2.0;
        view.part = {glm::dvec2(part->begin) / half - 1.0, glm::dvec2(part->end) / half - 1.0};
    }
    return view;
}

void Viewport::begin(TerrainModule& terrain, const FramePlan& plan, const FrameSettings& frame_settings,
                     bool behind) {
    if (!plan.drawable) {
        throw_if_any(plan.failures);
    }
    std::ranges::for_each(plan.failures,
                          [&](const ReadFailure& failure) { add_failure(failures_, failure); });
    const auto start = Clock::now();
    const glm::ivec2 size = content_.part ? content_.part->size() : frame_settings.pixels;
    frame_ = {.stats = {.pixels = frame_settings.pixels,
                        .samples = frame_settings.samples,
                        .triangles = plan.selection.triangles,
                        .error_px = plan.selection.error_px() * content_.pixels.y / frame_settings.pixels.y,
                        .missing_tiles = plan.missing_tiles},
              .target = behind ? &fit(behind_, size, frame_settings.samples) : &fit(picture_, size, 1),
              .steps = terrain.upload(plan, content_.look, frame_settings,
                                      content_.line_px * frame_settings.pixels.y / content_.pixels.y,
                                      content_.bounce)};
    terrain.count_memory(frame_.stats);
    frame_.target->bind();
    sky_.draw(plan.view, content_.look, content_.transparent);
    frame_.stats.milliseconds = Milliseconds(Clock::now() - start).count();
}

bool Viewport::carry_on(TerrainModule& terrain, std::size_t count) {
    const auto start = Clock::now();
    count = std::min(count, frame_.steps - frame_.drawn);
    frame_.target->bind();
    terrain.draw(frame_.drawn, count);
    frame_.drawn += count;
    const bool complete = frame_.drawn == frame_.steps;
    if (complete && behind_ && frame_.target == &*behind_) {
        behind_->resolve_to(fit(picture_, behind_->size(), 1));
    }
    glFinish(); // The only clock that llvmpipe can be trusted with.
    frame_.stats.milliseconds += Milliseconds(Clock::now() - start).count();

    if (complete) {
        gl::check_errors();
        stats_ = frame_.stats;
        shown_at_ = Clock::now();
    }
    return complete;
}

Grid<float> Viewport::read_nearness(const TerrainModule& terrain) const {
    Grid<float> nearness = frame_.target->read_depth();
    std::ranges::for_each(nearness.cells(),
                          [near = terrain.near_plane()](float& z) { z = std::max(z, 0.0F) / near; });
    return nearness;
}

void Viewport::present(GLuint framebuffer, const CellRect& where) {
    if (picture_) {
        stretch_.draw(*picture_, framebuffer, where);
    }
}

} // namespace relievo
