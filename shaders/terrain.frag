// See TerrainVariant for the switches.
#include "analysis.glsl"
#include "atmosphere.glsl"
#include "colour.glsl"
#include "colour_scale.glsl"
#include "filtering.glsl"
#include "horizons.glsl"
#include "lighting.glsl"
#include "lines.glsl"
#include "masks.glsl"
#include "water.glsl"

in vec3 offset;
out vec4 colour;

// Heights here run from 0 at the lowest point to 1 at the highest. A frame maps offset.xz to texture coordinates:
// times xy, plus zw.
uniform sampler2D relief; // See ReliefTile.
uniform vec4 relief_frame;
uniform vec4 relief_decoding; // To height per scene unit east and south; scale and bias to height.
uniform vec2 steepening;      // From that to the slope as drawn, and to the true slope.
uniform float occlusion;
#ifdef DRAPE
uniform sampler2D drape;
uniform vec4 drape_frame;
uniform float drape_opacity;
#endif
#ifdef WATER
uniform vec2 water; // Its height, and one over its greatest depth.
uniform vec2 sheet; // See terrain.vert.
#endif
#ifdef LEVELS
flat in float level;
#endif

vec3 albedo_at(float height) {
    vec3 ground = vec3(0.0);
#ifdef TINT
    ground = srgb_to_linear(scale_colour(height));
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
    // Steps round the colour wheel by the golden angle, so that no two nearby levels look alike.
    ground = 0.42 + 0.33 * cos(2.4 * level + vec3(0.0, 2.09, 4.19));
#endif
    return ground;
}

// sRGB.
vec3 measured_colour(vec2 rise) {
#if defined(HILLSHADE)
    return vec3(multidirectional_hillshade(rise * steepening.x, sun_direction));
#elif defined(SLOPE)
    return scale_colour(slope_degrees(rise * steepening.y));
#elif defined(ASPECT)
    const vec3 kLevel = vec3(0.72);
    return mix(kLevel, scale_colour(aspect_degrees(rise)), smoothstep(0.0, 0.02, length(rise * steepening.y)));
#else
    return scale_colour(100.0 * sky_visibility_at(offset.xz));
#endif
}

void main() {
    vec4 surface = read_tile(relief, offset.xz * relief_frame.xy + relief_frame.zw);
#ifdef VOIDS
    surface.xyz /= max(surface.w, 1e-3);
#endif
    vec2 rise = surface.xy * relief_decoding.xy;
    float height = surface.z * relief_decoding.z + relief_decoding.w;
    vec3 to_eye = towards_eye(offset);
    float sun = sun_visibility_at(offset.xz);
    float ink = 0.0;
#ifdef CONTOURS
    ink = contour_coverage(height);
#endif

#ifdef LIT
    vec3 normal = normalize(vec3(-rise.x * steepening.x, 1.0, -rise.y * steepening.x));
    vec3 albedo = albedo_at(height) * (1.0 - ink * vec3(0.72, 0.8, 0.86));
    vec3 light = shade(albedo, normal, to_eye, sun, mix(1.0, openness(offset.xz, normal), occlusion));
#else
    vec3 measured = measured_colour(rise) * (1.0 - 0.65 * ink);
    vec3 light = srgb_to_linear(measured);
#endif
    float wet = 0.0;
#ifdef WATER
    // The ground under the surface is coloured like it, so it does not matter which of the two wins the pixel.
    float depth = water.x - height;
    wet = clamp(0.5 + depth / max(fwidth(height), 1e-9), 0.0, 1.0) * float(may_be_wet(offset.xz));
    light = mix(light, water_light(light, max(depth, 0.0) * water.y, to_eye, sun), wet);
#endif
#ifdef LIT
    colour = vec4(linear_to_srgb(tone_map(through_haze(light, offset, to_eye))), 1.0);
#else
    colour = vec4(mix(measured, linear_to_srgb(tone_map(light)), wet), 1.0);
#endif
#ifdef VIEWSHED
    colour.rgb = mix(with_viewshed(colour.rgb, offset.xz), colour.rgb, 0.6 * wet);
#endif
#ifdef WIREFRAME
    colour.rgb = mix(colour.rgb, vec3(0.04, 0.05, 0.07), 0.8 * edge_coverage());
#endif

#if defined(VOIDS) && defined(FINE)
    colour.a = 0.7 + (surface.w - 0.5) / max(fwidth(surface.w), 1e-3); // Becomes coverage, and meets the wall.
#endif
    // Last, so that the neighbours' derivatives stay defined.
#ifdef WATER
    if (sheet.x > 0.0 && wet == 0.0) {
        discard;
    }
#endif
#if defined(VOIDS) && !defined(FINE)
    if (surface.w < 0.5) {
        discard;
    }
#endif
}
