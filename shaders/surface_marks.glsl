// What is drawn over the layers: contours, water and a highlight. This file is compiled both as GLSL and, by
// layers/surface_marks.cpp, as C++ with GLM, so that baked textures and legends have the screen's own colours.

// How much of a pixel the line at the nearest whole `count` covers. Lines fade where they would merge into a blot.
float line_coverage(float count, float per_pixel, float width, float thinnest) {
    float pixels_away = abs(fract(count + 0.5F) - 0.5F) / per_pixel;
    return clamp(0.5F + width / 2.0F - pixels_away, 0.0F, min(width, 1.0F)) *
           (1.0F - smoothstep(0.15F, 0.45F, per_pixel * thinnest));
}

// `count` is the height in contour intervals, `per_pixel` its gradient, and `width` that of a line in pixels.
float contour_ink(float count, float per_pixel, float width, float index_every) {
    per_pixel = max(per_pixel, 1e-9F);
    return max(0.6F * line_coverage(count, per_pixel, width, width),
               line_coverage(count / index_every, per_pixel / index_every, 1.5F * width, width));
}

// sRGB. The ink is sepia on lit ground, and neutral where colours must be read against a legend.
vec3 inked(vec3 colour, float ink, float lighting) {
    return colour * mix(vec3(1.0F - 0.65F * ink), sqrt(1.0F - ink * vec3(0.68F, 0.765F, 0.83F)), lighting);
}

// How much of a pixel is under water, if the height varies by `change` across it.
float water_coverage(float depth, float change) {
    return clamp(0.5F + depth / max(change, 1e-9F), 0.0F, 1.0F);
}

// In the next three, `depth` is 1 at the deepest point, and colours are linear.
vec3 water_body(float depth) {
    return mix(vec3(0.012F, 0.075F, 0.20F), vec3(0.10F, 0.36F, 0.43F), exp(-3.0F * depth));
}

float water_clarity(float depth) {
    return exp(-14.0F * depth);
}

// What rises from the water when `light` falls on it. `bed` is what would come from the ground if it were dry.
vec3 water_over(vec3 bed, vec3 light, float depth) {
    return mix(water_body(depth) * light, bed * vec3(0.45F, 0.85F, 0.9F), 0.35F * water_clarity(depth));
}

// sRGB. Lights the ground up where `lit` is 1, and dims it where that is 0. The light turns from yellow to
// crimson as `overlap` rises to 1.
vec3 highlighted(vec3 colour, float lit, float overlap) {
    vec3 dimmed = mix(colour, vec3(dot(colour, vec3(0.3F, 0.59F, 0.11F))), 0.6F) * vec3(0.66F, 0.7F, 0.8F);
    return mix(dimmed, mix(colour, mix(vec3(1.0F, 0.87F, 0.3F), vec3(0.9F, 0.1F, 0.3F), overlap), 0.42F + 0.2F * overlap), lit);
}
