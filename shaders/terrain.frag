// The drape has the layers' colours. This adds light, and what must stay sharp to the pixel.
// See TerrainVariant for the switches.
#include "surface_marks.glsl"
#include "atmosphere.glsl"
#include "colour.glsl"
#include "filtering.glsl"
#include "horizons.glsl"
#include "lighting.glsl"
#include "ground.glsl"
#include "ground_detail.glsl"
#include "lines.glsl"
#include "masks.glsl"
#include "water.glsl"

in vec3 offset;
in vec4 veil;
out vec4 colour;

#ifdef WATER
uniform vec2 water; // Its height, and one over its greatest depth.
uniform vec2 sheet; // See terrain.vert.
#endif
#ifdef LEVELS
flat in float level;
#endif

// sRGB, with the alpha of the drape.
vec4 paint_at(float height) {
#ifdef LEVELS
    // Steps round the colour wheel by the golden angle, so that no two nearby levels look alike.
    vec4 paint = vec4(linear_to_srgb(0.42 + 0.33 * cos(2.4 * level + vec3(0.0, 2.09, 4.19))), 1.0);
#else
    vec4 paint = drape_at(offset.xz);
#endif
#ifdef CONTOURS
    paint.rgb = inked(paint.rgb, contour_coverage(height), lighting);
#endif
    return paint;
}

// `wet` is how much of the pixel is under water, and how deep.
vec3 with_water(vec3 light, vec2 wet, vec3 to_eye, float sun) {
#ifdef WATER
    return mix(light, water_light(light, wet.y, to_eye, sun), wet.x);
#else
    return light;
#endif
}

vec3 lit_colour(vec3 paint, vec2 slope, vec2 wet, vec3 to_eye) {
#ifdef DETAIL
    vec3 detail = ground_detail(offset, slope);
    slope += detail.xy;
    paint = min(paint * detail.z, 1.0);
#endif
    float sun = sun_visibility_at(offset.xz);
    return linear_to_srgb(tone_map(with_water(light_from(paint, slope, offset.xz, to_eye, sun), wet, to_eye, sun)));
}

// Dry ground keeps the layers' exact colours.
vec3 unlit_colour(vec3 paint, vec2 wet, vec3 to_eye) {
    return mix(paint, linear_to_srgb(tone_map(with_water(srgb_to_linear(paint), wet, to_eye, 1.0))), wet.x);
}

void main() {
    Ground ground = ground_at(offset.xz);
    vec3 to_eye = towards_eye(offset);
    vec4 paint = paint_at(ground.height);

    vec2 wet = vec2(0.0);
#ifdef WATER
    // The ground under the surface is coloured like it, so it does not matter which of the two wins the pixel.
    float depth = water.x - ground.height;
    wet = vec2(water_coverage(depth, fwidth(ground.height)) * float(may_be_wet(offset.xz)), max(depth, 0.0) * water.y);
#endif

#ifdef CACHED
    colour = vec4(paint.rgb, 1.0);
    ground.cover = paint.a;
    float hidden = veil.a; // Such ground is far enough for its triangles to be small.
#else
    colour = vec4(0.0, 0.0, 0.0, 1.0);
    float hidden = haze_opacity(offset, to_eye);
#ifdef LIT
    colour.rgb += lighting * lit_colour(paint.rgb, ground.slope, wet, to_eye);
#endif
#ifdef UNLIT
    colour.rgb += (1.0 - lighting) * unlit_colour(paint.rgb, wet, to_eye);
#endif
#endif
    colour.rgb = mix(colour.rgb, veil.rgb, lighting * hidden);
#ifdef HIGHLIGHT
    vec2 seen = highlight_at(offset.xz);
    colour.rgb = mix(highlighted(colour.rgb, seen.x, seen.y), colour.rgb, 0.6 * wet.x);
#endif
#ifdef WIREFRAME
    colour.rgb = mix(colour.rgb, vec3(0.04, 0.05, 0.07), 0.8 * edge_coverage());
#endif
#ifdef CUT
    ground.cover = min(ground.cover, cut_cover(offset.xz));
#endif
#if (defined(VOIDS) || defined(CUT)) && defined(FINE)
    colour.a = 0.7 + (ground.cover - 0.5) / max(fwidth(ground.cover), 1e-3); // Becomes coverage, and meets the wall.
#endif

    // Last, so that the neighbours' derivatives stay defined.
#ifdef WATER
    if (sheet.x > 0.0 && wet.x == 0.0) {
        discard;
    }
#endif
#if (defined(VOIDS) || defined(CUT)) && !defined(FINE)
    if (ground.cover < 0.5) {
        discard;
    }
#endif
}
