#include "render/viewport.hpp"

#include "gl/context.hpp"

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kStillAfter = 120ms; ///< Longer than the gaps within a drag.
constexpr auto kMovingLoadTime = 3ms;
constexpr auto kStepTime = 20ms;
constexpr auto kHoldTime = 300ms;
constexpr auto kRedrawWhileLoading = 150ms;

const gl::Canvas& fit(std::optional<gl::Canvas>& canvas, glm::ivec2 size, int samples) {
    if (!canvas || canvas->size() != size || canvas->samples() != samples) {
        canvas.emplace(size, samples);
    }
    return *canvas;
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
        content_ = content;
        changed_at_ = Clock::now();
        stage_ = Stage::Stale;
    }

    Step step{.resume_in = 0ms};
    if (stage_ == Stage::Stale) {
        step.new_picture = draw_moving(terrain);
    } else if (stage_ == Stage::Gathering) {
        const Milliseconds unrest =
            std::max(changed_at_, shown_at_ - kStillAfter / 2) + kStillAfter - Clock::now();
        if (unrest > 0ms) {
            step.resume_in = unrest;
        } else {
            step.new_picture = gather(terrain);
        }
    } else if (stage_ == Stage::Refining) {
        step.new_picture = refine(terrain);
    }
    if (stage_ == Stage::Final) {
        step.resume_in.reset();
    }
    return step;
}

bool Viewport::draw_moving(TerrainModule& terrain) {
    const auto start = Clock::now();
    const bool holding = start < hold_until_;
    const Recipe still = terrain.still_recipe(content_.quality, content_.pixels);
    const Recipe recipe = governor_.choose(terrain.dataset(), content_.camera, still);
    const Plan plan =
        terrain.plan(view_of(recipe), recipe.detail, start + (holding ? kStepTime : kMovingLoadTime));
    if (holding && plan.missing_tiles > 0) {
        return false;
    }
    begin(terrain, plan, recipe, recipe.samples > 1);
    stage_ = recipe == still && plan.missing_tiles == 0 ? Stage::Final : Stage::Gathering;
    return carry_on(terrain, frame_.batches);
}

bool Viewport::gather(TerrainModule& terrain) {
    const Recipe recipe = terrain.still_recipe(content_.quality, content_.pixels);
    const Plan plan = terrain.plan(view_of(recipe), recipe.detail, Clock::now() + kStepTime);
    if (plan.missing_tiles > 0) {
        const bool redraw = stats_.missing_tiles > 0 && Clock::now() > shown_at_ + kRedrawWhileLoading;
        return redraw && draw_moving(terrain);
    }
    begin(terrain, plan, recipe, true);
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
    const Recipe recipe = terrain.still_recipe(content.quality, content.pixels);
    const Plan plan = terrain.plan(view_of(recipe), recipe.detail, Clock::now() + 24h);
    terrain.rethrow_failure();
    begin(terrain, plan, recipe, recipe.samples > 1);
    carry_on(terrain, frame_.batches);
    stage_ = Stage::Final;
}

View Viewport::view_of(const Recipe& recipe) const {
    View view = View::of(content_.camera, content_.pixels);
    view.rows = recipe.pixels.y;
    return view;
}

void Viewport::begin(TerrainModule& terrain, const Plan& plan, const Recipe& recipe, bool behind) {
    const auto start = Clock::now();
    frame_ = {.recipe = recipe,
              .stats = {.pixels = recipe.pixels,
                        .samples = recipe.samples,
                        .triangles = plan.selection.triangles,
                        .error_px = plan.selection.error_px() * content_.pixels.y / recipe.pixels.y,
                        .missing_tiles = plan.missing_tiles},
              .canvas = &fit(picture_, content_.pixels, 1),
              .batches = terrain.upload(plan, content_.look, recipe.samples > 1)};
    if (behind) {
        frame_.canvas = &fit(behind_, content_.pixels, recipe.samples);
    }
    terrain.count_memory(frame_.stats);
    frame_.canvas->bind(recipe.pixels);
    sky_.draw(plan.view, content_.look);
    frame_.stats.milliseconds = Milliseconds(Clock::now() - start).count();
}

bool Viewport::carry_on(TerrainModule& terrain, std::size_t count) {
    const auto start = Clock::now();
    const glm::ivec2 pixels = frame_.recipe.pixels;
    count = std::min(count, frame_.batches - frame_.drawn);
    frame_.canvas->bind(pixels);
    terrain.draw(frame_.drawn, count);
    frame_.drawn += count;
    const bool complete = frame_.drawn == frame_.batches;
    if (complete && frame_.canvas != &*picture_) {
        frame_.canvas->copy_to(picture_->framebuffer(), pixels, whole(pixels));
    }
    glFinish(); // The only clock that llvmpipe can be trusted with.
    frame_.stats.milliseconds += Milliseconds(Clock::now() - start).count();

    if (complete) {
        gl::check_errors();
        stats_ = frame_.stats;
        shown_at_ = Clock::now();
        if (count == frame_.batches) { // A frame drawn in steps is no guide to one drawn at once.
            governor_.record(frame_.recipe, stats_.triangles, Milliseconds(stats_.milliseconds));
        }
    }
    return complete;
}

void Viewport::present(GLuint framebuffer, const Window& where) const {
    if (picture_) {
        picture_->copy_to(framebuffer, stats_.pixels, where);
    }
}

} // namespace relievo
