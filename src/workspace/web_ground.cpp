#include "workspace/web_ground.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

/// Carries the colours on past the edge of the ground, so that filtering leaves no dark rim there.
Image with_edges_bled(Image image) {
    if (image.size() == glm::ivec2(1) ||
        std::ranges::all_of(image.cells(), [](Rgba pixel) { return pixel.a == 255; })) {
        return image;
    }
    const Image coarser = with_edges_bled(downsample(image));
    for (int y = 0; y < image.rows(); ++y) {
        for (int x = 0; x < image.columns(); ++x) {
            image(x, y) = image(x, y).a > 32 ? image(x, y) : coarser(x / 2, y / 2);
        }
    }
    return image;
}

} // namespace

WebGroundRenderer::WebGroundRenderer(const TerrainModule& terrain, Scene scene,
                                     std::span<const std::shared_ptr<const Overlay>> overlays) {
    terrain.require_whole(scene.layers);
    std::ranges::for_each(overlays, [&](const auto& overlay) {
        std::ranges::copy(overlay->places, std::back_inserter(places_));
    });

    const Dem& dem = *terrain.terrain().dem;
    const Placement& placement = terrain.placement();
    const CellRect cells = exported_cells(dem, scene.tools.crop, placement.cut.get());
    const Box box{placement.to_scene(to_uv(CellPoint(cells.begin), dem.size), placement.range.low),
                  placement.to_scene(to_uv(CellPoint(cells.end - 1), dem.size), placement.range.high)};
    // Every phone takes 4096. A small DEM with no image has nothing to show on so many.
    const bool fine = scene.quality == Quality::Best || std::max(cells.size().x, cells.size().y) > 2048 ||
                      !terrain.terrain().images.empty();
    const double usual = fine ? 4096 : 2048;
    const double longer = scene.quality == Quality::Draft ? 1024 : usual;
    const glm::dvec2 sides = horizontal(box.high - box.low);
    const glm::dvec2 pixels = glm::max(glm::round(sides * longer / std::max(sides.x, sides.y)), 1.0);
    scene.quality = std::min(scene.quality, Quality::Normal);
    auto content = Viewport::Content::of(terrain, scene, top_view(box, pixels.x / pixels.y), pixels);
    content.transparent = true;
    content.line_px = line_px_for(pixels);
    renderer_.start(content);
}

WebGround WebGroundRenderer::take() {
    return {with_edges_bled(renderer_.take()), std::move(places_)};
}

} // namespace relievo
