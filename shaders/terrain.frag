// Variants: DRAPE samples the texture, TINT colours by elevation (under the texture, if both), VOIDS cuts
// holes, FINE filters anisotropically, MATTE fixes the material, WIREFRAME draws edges, and LEVELS colours by
// level of detail.
#include "atmosphere.glsl"
#include "colour.glsl"
#include "filtering.glsl"
#include "lighting.glsl"
#include "tint.glsl"

in vec3 offset;
out vec4 colour;

uniform vec4 eye; // Towards the eye: xyz if orthographic, or w times the offset.

// A frame maps offset.xz to texture coordinates: times xy, plus zw.
uniform sampler2D relief; // See ReliefTile.
uniform vec4 relief_frame;
uniform vec4 relief_decoding; // Slope scales east and south; scale and bias from height to tint level.
#ifdef DRAPE
uniform sampler2D drape;
uniform vec4 drape_frame;
uniform float drape_opacity;
#endif

#ifdef WIREFRAME
in vec2 rank;

// How much of this pixel the triangle's edges cover. They fade where they would merge into a blot.
float edge_coverage() {
    vec3 lines = vec3(rank, rank.x + rank.y);
    vec3 per_pixel = max(sqrt(dFdx(lines) * dFdx(lines) + dFdy(lines) * dFdy(lines)), 1e-6);
    vec3 pixels_away = abs(fract(lines + 0.5) - 0.5) / per_pixel;
    vec3 cover = mix(clamp(1.0 - pixels_away, 0.0, 1.0), vec3(0.3), smoothstep(0.2, 0.6, per_pixel));
    return max(cover.x, max(cover.y, cover.z));
}
#endif

#ifdef LEVELS
flat in float level;

// Steps round the colour wheel by the golden angle, so that no two nearby levels look alike.
vec3 level_colour() {
    return 0.42 + 0.33 * cos(2.4 * level + vec3(0.0, 2.09, 4.19));
}
#endif

vec3 ground_colour(float height) {
    vec3 ground = vec3(0.0);
#ifdef TINT
    ground = elevation_tint(height * relief_decoding.z + relief_decoding.w);
#endif
#ifdef DRAPE
    vec4 draped = read_tile(drape, offset.xz * drape_frame.xy + drape_frame.zw);
#ifdef TINT
    ground = mix(ground, srgb_to_linear(min(draped.rgb / max(draped.a, 1e-3), 1.0)), draped.a * drape_opacity);
#else
    ground = srgb_to_linear(draped.rgb);
#endif
#endif
#ifdef LEVELS
    ground = level_colour();
#endif
    return ground;
}

void main() {
    vec4 surface = read_tile(relief, offset.xz * relief_frame.xy + relief_frame.zw);
#ifdef VOIDS
    surface.xyz /= max(surface.w, 1e-3);
#endif
    vec2 slope = surface.xy * relief_decoding.xy;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 light = shade(ground_colour(surface.z), normal, normalize(eye.xyz + eye.w * offset));
    colour = vec4(linear_to_srgb(soften_highlights(light)), 1.0);
#ifdef WIREFRAME
    colour.rgb = mix(colour.rgb, vec3(0.04, 0.05, 0.07), 0.8 * edge_coverage());
#endif
#ifdef VOIDS
    if (surface.w < 0.5) { // Last, so that the neighbours' derivatives stay defined.
        discard;
    }
#endif
}
