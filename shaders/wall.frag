#include "atmosphere.glsl"
#include "colour.glsl"
#include "lighting.glsl"
#include "masks.glsl"
#include "surface_marks.glsl"

in vec3 offset;
in vec3 facing;
out vec4 colour;

uniform vec3 wall_colour;
uniform vec4 levels; // The floor, one over the height that its shade reaches, the water, one over its depth.

void main() {
    vec3 normal = vec3(facing.x, 0.0, facing.y);
    // With several samples, the middle of a pixel can lie beyond the wall.
    float depth = max(levels.z - offset.y, 0.0);
    float above_floor = max(offset.y - levels.x, 0.0);
    vec3 water = water_body(depth * levels.w);
    vec3 albedo = facing.z > 0.5 ? 1.3 * water : wall_colour;

    // The floor lights it from below, except near the corner between them. That also tells the sides apart.
    float open = 1.0 - 0.4 * exp(-above_floor * levels.y);
    vec3 fill = (sky_light + sun_light * sun_direction.y * 0.3) * (0.8 + 0.2 * normal.z) * open;
    vec3 light = albedo * (0.7 * sun_light * max(dot(normal, sun_direction), 0.0) + fill);
    vec3 to_eye = towards_eye(offset);
    vec3 veil = linear_to_srgb(tone_map(haze_light(to_eye)));
    colour = vec4(mix(linear_to_srgb(tone_map(light)), veil, haze_opacity(offset, to_eye)), 1.0);
#ifdef WET_MASK
    if (facing.z > 0.5 && !may_be_wet(offset.xz)) {
        discard;
    }
#endif
}
