#include "core/strings.hpp"
#include "terrain/fixed_grid.hpp"
#include "ui/panels.hpp"

#include <algorithm>

namespace relievo::ui {
namespace {

using Form = VerticalScale::Form;

void draw_vertical_scale(const Dem& dem, Relief& relief, Sliders& sliders) {
    if (const auto height =
            sliders.draw({.label = N_("Height range"),
                          .ends = {10, 100},
                          .limits = kHeightLimits,
                          .help = dem.kind == HeightKind::Heightmap
                                      ? tr("Scene units from black to white.")
                                      : tr("Scene units from the lowest point to the highest.")},
                         place(dem, relief).height_range())) {
        relief.vertical = {Form::Height, *height};
    }

    const Placement placement = place(dem, relief);
    const bool measured = placement.true_scale.has_value();
    const double automatic = place(dem, {.vertical = {Form::Auto}}).exaggeration();
    const float gap = dp(4);
    const float buttons = dp(44) + gap + (measured ? dp(36) + gap : 0);
    if (const auto times = sliders.draw(
            {.label = N_("Exaggeration"),
             .ends = measured ? Limits{0.1, std::max(50.0, 4 * automatic)} : Limits{0.02, 5},
             .limits = kExaggerationLimits,
             .unit = "×",
             .logarithmic = true,
             .help = measured ? tr("The vertical scale as a multiple of true scale.")
                              : tr("The true scale is unknown, so this is a multiple of height range 20."),
             .width = ImGui::GetContentRegionAvail().x - buttons},
            placement.exaggeration())) {
        relief.vertical = {Form::Exaggeration, *times};
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::SameLine(0, gap);
    if (toggle_button(N_("Auto"), relief.vertical.form == Form::Auto, dp(44))) {
        relief.vertical = {Form::Auto};
    }
    tooltip(tr("The exaggeration that suits this terrain's slopes."));
    if (measured) {
        ImGui::SameLine(0, gap);
        if (toggle_button("1×", placement.scale == placement.true_scale, dp(36))) {
            relief.vertical = {};
        }
        tooltip(tr("True scale."));
    }
    ImGui::PopStyleVar();
}

void draw_num(const Context& context, Sliders& sliders) {
    MeshSettings& meshing = context.scene.meshing;
    if (const auto num = sliders.draw({.label = N_("Num"),
                                       .ends = {1, 1024},
                                       .limits = kNumLimits,
                                       .logarithmic = true,
                                       .whole = true,
                                       .muted = meshing.automatic,
                                       .help = tr("Use a fixed grid of 2 × num + 1 vertices a side.")},
                                      meshing.num)) {
        meshing.num = static_cast<int>(*num);
        meshing.automatic = false;
    }
    caption(meshing.automatic ? tr("Drag Num for a fixed grid")
                              : tr("{} vertices, {} triangles", with_thousands(vertices_of(meshing.num)),
                                   with_thousands(triangles_of(meshing.num))));
}

void draw_mesh_choices(Scene& scene) {
    const float half = split_width(2);
    const float second = ImGui::GetCursorPosX() + half + ImGui::GetStyle().ItemSpacing.x;
    checkbox(N_("Automatic detail"), &scene.meshing.automatic, second - dp(4));
    tooltip(tr("Show every cell that is large enough to see, however large the file."));
    ImGui::SameLine(second + dp(12));
    if (button(N_("Classic Unity"), {split_width(1), 0})) {
        scene.meshing = {.automatic = false, .num = kDefaultNum, .sampling = Sampling::Nearest};
        scene.relief.size = Relief().size;
    }
    tooltip(tr("What the usual Unity script makes: num 20, size 100 and nearest sampling."));

    ImGui::BeginDisabled(scene.meshing.automatic);
    bool nearest = scene.meshing.sampling == Sampling::Nearest;
    checkbox(N_("Nearest cell"), &nearest, second - dp(4));
    scene.meshing.sampling = nearest ? Sampling::Nearest : Sampling::Bilinear;
    ImGui::EndDisabled();
    tooltip(
        tr("Nearest sampling: each vertex of the fixed grid takes one cell, instead of a filtered mean."));
    ImGui::SameLine(second + dp(12));
    checkbox(N_("Wireframe"), &scene.look.wireframe);
    tooltip(tr("Draw the edges of the triangles (G)."));
}

} // namespace

void draw_relief_section(const Context& context, Sliders& sliders) {
    Relief& relief = context.scene.relief;

    draw_vertical_scale(*context.model.terrain->dem, relief, sliders);
    sliders.edit({.label = N_("Size"),
                  .ends = {10, 1000},
                  .limits = kSizeLimits,
                  .logarithmic = true,
                  .help = tr("The terrain's longer side, in scene units.")},
                 relief.size);
    draw_num(context, sliders);
    draw_mesh_choices(context.scene);
}

} // namespace relievo::ui
