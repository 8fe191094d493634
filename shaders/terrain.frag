// The drape has the layers' colours. This adds light, and what must stay sharp to the pixel.
// See TerrainVariant for the switches.
#include "surface_marks.glsl"
#include "atmosphere.glsl"
#include "colour.glsl"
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
uniform float vertical_scale; // Scene units to a unit of that height.
uniform sampler2D drape;      // See DrapeTile.
uniform vec4 drape_frame;
uniform float occlusion;

#if defined(LIT) && defined(UNLIT)
uniform float lighting;
#elif defined(LIT)
const float lighting = 1.0;
#else
const float lighting = 0.0;
#endif
#ifdef WATER
uniform vec2 water; // Its height, and one over its greatest depth.
uniform vec2 sheet; // See terrain.vert.
#endif
#ifdef LEVELS
flat in float level;
#endif

// sRGB.
vec3 ground_colour(float height) {
#ifdef LEVELS
    // Steps round the colour wheel by the golden angle, so that no two nearby levels look alike.
    vec3 ground = linear_to_srgb(0.42 + 0.33 * cos(2.4 * level + vec3(0.0, 2.09, 4.19)));
#else
    vec3 ground = read_tile(drape, offset.xz * drape_frame.xy + drape_frame.zw).rgb;
#endif
#ifdef CONTOURS
    ground = inked(ground, contour_coverage(height), lighting);
#endif
    return ground;
}

// `wet` is how much of the pixel is under water, and how deep.
vec3 with_water(vec3 light, vec2 wet, vec3 to_eye, float sun) {
#ifdef WATER
    return mix(light, water_light(light, wet.y, to_eye, sun), wet.x);
#else
    return light;
#endif
}

vec3 lit_colour(vec3 ground, vec2 slope, vec2 wet, vec3 to_eye) {
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float sun = sun_visibility_at(offset.xz);
    vec3 light = shade(srgb_to_linear(ground), normal, to_eye, sun, mix(1.0, openness(offset.xz, normal), occlusion));
    return linear_to_srgb(tone_map(through_haze(with_water(light, wet, to_eye, sun), offset, to_eye)));
}

// Dry ground keeps the layers' exact colours.
vec3 unlit_colour(vec3 ground, vec2 wet, vec3 to_eye) {
    return mix(ground, linear_to_srgb(tone_map(with_water(srgb_to_linear(ground), wet, to_eye, 1.0))), wet.x);
}

void main() {
    vec4 surface = read_tile(relief, offset.xz * relief_frame.xy + relief_frame.zw);
#ifdef VOIDS
    surface.xyz /= max(surface.w, 1e-3);
#endif
    vec2 slope = surface.xy * relief_decoding.xy * vertical_scale;
    float height = surface.z * relief_decoding.z + relief_decoding.w;
    vec3 to_eye = towards_eye(offset);
    vec3 ground = ground_colour(height);

    vec2 wet = vec2(0.0);
#ifdef WATER
    // The ground under the surface is coloured like it, so it does not matter which of the two wins the pixel.
    float depth = water.x - height;
    wet = vec2(water_coverage(depth, fwidth(height)) * float(may_be_wet(offset.xz)), max(depth, 0.0) * water.y);
#endif

    colour = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef LIT
    colour.rgb += lighting * lit_colour(ground, slope, wet, to_eye);
#endif
#ifdef UNLIT
    colour.rgb += (1.0 - lighting) * unlit_colour(ground, wet, to_eye);
#endif
#ifdef HIGHLIGHT
    colour.rgb = mix(highlighted(colour.rgb, highlight_at(offset.xz)), colour.rgb, 0.6 * wet.x);
#endif
#ifdef WIREFRAME
    colour.rgb = mix(colour.rgb, vec3(0.04, 0.05, 0.07), 0.8 * edge_coverage());
#endif
#if defined(VOIDS) && defined(FINE)
    colour.a = 0.7 + (surface.w - 0.5) / max(fwidth(surface.w), 1e-3); // Becomes coverage, and meets the wall.
#endif

    // Last, so that the neighbours' derivatives stay defined.
#ifdef WATER
    if (sheet.x > 0.0 && wet.x == 0.0) {
        discard;
    }
#endif
#if defined(VOIDS) && !defined(FINE)
    if (surface.w < 0.5) {
        discard;
    }
#endif
}
