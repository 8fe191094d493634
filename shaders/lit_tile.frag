// A tile of the LightCache: matte ground, as it looks from any side.
#include "atmosphere.glsl"
#include "colour.glsl"
#include "filtering.glsl"
#include "horizons.glsl"
#include "lighting.glsl"
#include "ground.glsl"

in vec2 place;
out vec4 colour;

void main() {
    Ground ground = ground_at(place);
    vec3 paint = drape_at(place).rgb;
    vec3 light = light_from(paint, ground.slope, place, vec3(0.0, 1.0, 0.0), sun_visibility_at(place));
    colour = vec4(mix(paint, linear_to_srgb(tone_map(light)), lighting), ground.cover);
}
