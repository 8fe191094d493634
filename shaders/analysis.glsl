// What the unlit modes measure. `slope` is the rise to the east and to the south.

float slope_degrees(vec2 slope) {
    return degrees(atan(length(slope)));
}

// Where the ground faces, clockwise from north.
float aspect_degrees(vec2 slope) {
    return degrees(atan(slope.x, -slope.y + 1e-20)) + 180.0;
}

// Four lights 45 degrees apart, each weighted by how squarely it crosses the slope. Mark, "Multidirectional,
// oblique-weighted, shaded-relief image of the Island of Hawaii". The third is the sun.
float multidirectional_hillshade(vec2 slope, vec3 sun) {
    vec2 ahead = sun.xz;
    vec2 left = vec2(ahead.y, -ahead.x);
    vec4 along = slope * mat4x2(left, (ahead + left) * 0.70710678, ahead, (ahead - left) * 0.70710678);
    vec4 weights = along * along + 1e-12;
    vec4 shades = max(sun.y - along, 0.0) * inversesqrt(1.0 + dot(slope, slope));
    return dot(shades, weights) / dot(weights, vec4(1.0));
}
