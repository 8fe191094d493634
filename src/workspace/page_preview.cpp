#include "workspace/page_preview.hpp"

#include "text/painting.hpp"

#include <glm/glm.hpp>

namespace relievo {

bool PagePreview::advance(TerrainModule& terrain, ShotSetup setup, glm::ivec2 room, bool hurried) {
    Scene scene = setup.scene;
    setup.scene.quality = Quality::Normal;
    setup.scene.picture.contour_labels &= !hurried;
    shot_.follow(ShotQuery{std::move(setup)}, Milliseconds(15));
    const std::shared_ptr<const Shot> shot = shot_.result().value;
    if (const std::string& error = shot_.result().error; std::exchange(shown_.error, error) != error) {
        return true;
    }

    // A map that has been started is finished, or nothing would show during a drag.
    if (!drawing_ && shot) {
        const glm::dvec2 fit = glm::dvec2(room) / shot->page.areas.size;
        const double scale = std::min(fit.x, fit.y);
        Viewport::Content content = shot->content(terrain, scene, scale);
        content.quality = hurried && (content.camera != content_.camera || content_.quality == Quality::Draft)
                              ? Quality::Draft
                              : Quality::Normal;
        if (content != content_ || shot->focus != focus_ || scale != scale_) {
            std::tie(content_, focus_, scale_, drawing_) = std::tie(content, shot->focus, scale, shot);
            renderer_.start(content_, focus_);
        } else if (shot != shown_.shot) {
            show(shot);
            return true;
        }
    }
    // If a step throws, that map is given up.
    auto in_hand = std::exchange(drawing_, nullptr);
    if (!in_hand || !renderer_.step(terrain, false)) {
        drawing_ = std::move(in_hand);
        return false;
    }
    map_ = renderer_.take();
    show(std::move(in_hand));
    return true;
}

void PagePreview::show(std::shared_ptr<const Shot> shot) {
    const Page& page = shot->page;
    const CellRect map = page.map_pixels(scale_);
    if (map.size() == map_.size()) {
        Image picture = page.backdrop(
            full_rect(glm::max(glm::ivec2(glm::round(page.areas.size * scale_)), map.end)), scale_, map_);
        paint(page.drawing, scale_, {0, 0}, picture);
        shown_.picture = std::make_shared<Image>(std::move(picture));
    }
    shown_.shot = std::move(shot);
}

} // namespace relievo
