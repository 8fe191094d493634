#include "core/strings.hpp"
#include "terrain/fixed_grid.hpp"
#include "ui/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {
namespace {

using Form = VerticalScale::Form;

void draw_vertical_scale(const Dem& dem, Relief& relief, Sliders& sliders) {
    const Placement placement = place(dem, relief);
    // The track reaches to true scale, so that taking hold of the handle there causes no jump.
    const double true_height = placement.true_scale.value_or(0) * placement.span;
    const Limits ends = placement.true_scale
                            ? Limits{std::min(10.0, true_height), std::max(100.0, true_height)}
                            : Limits{10, 100};
    if (const auto height = sliders.draw({.label = "Height range",
                                          .ends = ends,
                                          .limits = kHeightLimits,
                                          .logarithmic = ends.low < 10,
                                          .help = dem.kind == HeightKind::Heightmap
                                                      ? "Scene units from black to white."
                                                      : "Scene units from the lowest point to the highest."},
                                         placement.height_range())) {
        relief.vertical = {Form::Height, *height};
    }
    if (!placement.true_scale) {
        return;
    }

    const float reset = dp(56);
    const double exaggeration = place(dem, relief).scale / *placement.true_scale;
    if (const auto times = sliders.draw(
            {.label = "Exaggeration",
             .ends = {0.1, 100},
             .limits = kExaggerationLimits,
             .unit = "×",
             .logarithmic = true,
             .help = "The vertical scale as a multiple of true scale.",
             .width = ImGui::GetContentRegionAvail().x - reset - ImGui::GetStyle().ItemSpacing.x},
            exaggeration)) {
        relief.vertical = {Form::Exaggeration, *times};
    }
    ImGui::SameLine();
    if (button("To 1×", {reset, 0})) {
        relief.vertical = {};
    }
    tooltip("Back to true scale.");
}

void draw_num(const Context& context, Sliders& sliders) {
    MeshSettings& meshing = context.scene.meshing;
    if (const auto num = sliders.draw({.label = "Num",
                                       .ends = {1, 1024},
                                       .limits = kNumLimits,
                                       .logarithmic = true,
                                       .whole = true,
                                       .muted = meshing.automatic,
                                       .help = "Use a fixed grid of 2 × num + 1 vertices a side."},
                                      meshing.num)) {
        meshing.num = static_cast<int>(*num);
        meshing.automatic = false;
    }
    caption(meshing.automatic
                ? "Drag Num for a fixed grid"
                : fmt::format("{} vertices, {} triangles", with_thousands(vertices_of(meshing.num)),
                              with_thousands(triangles_of(meshing.num))));
}

void draw_mesh_choices(Scene& scene) {
    const float half = split_width(2);
    const float second = ImGui::GetCursorPosX() + half + ImGui::GetStyle().ItemSpacing.x;
    checkbox("Automatic detail", &scene.meshing.automatic);
    tooltip("Show every cell that is large enough to see, however large the file.");
    ImGui::SameLine(second + dp(12));
    if (button("Classic Unity", {split_width(1), 0})) {
        scene.meshing = {.automatic = false, .num = kDefaultNum, .sampling = Sampling::Nearest};
        scene.relief.size = Relief().size;
    }
    tooltip("What the usual Unity script makes: num 20, size 100 and nearest sampling.");

    ImGui::BeginDisabled(scene.meshing.automatic);
    bool nearest = scene.meshing.sampling == Sampling::Nearest;
    checkbox("Nearest cell", &nearest);
    scene.meshing.sampling = nearest ? Sampling::Nearest : Sampling::Bilinear;
    ImGui::EndDisabled();
    tooltip("Nearest sampling: each vertex of the fixed grid takes one cell, instead of a filtered mean.");
    ImGui::SameLine(second + dp(12));
    checkbox("Wireframe", &scene.look.wireframe);
    tooltip("Draw the edges of the triangles (G).");
}

} // namespace

void draw_relief_section(const Context& context, Sliders& sliders) {
    Relief& relief = context.scene.relief;
    heading("RELIEF");
    draw_vertical_scale(*context.model.terrain->dem, relief, sliders);
    sliders.edit({.label = "Size",
                  .ends = {10, 1000},
                  .limits = kSizeLimits,
                  .logarithmic = true,
                  .help = "The terrain's longer side, in scene units."},
                 relief.size);
    draw_num(context, sliders);
    draw_mesh_choices(context.scene);
}

} // namespace relievo::ui
