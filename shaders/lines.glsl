// Lines drawn on the surface. Each function returns how much of the pixel they cover.

#ifdef CONTOURS
uniform vec3 contours; // Scale and bias from the height to a count of intervals, and a line's width in pixels.

// Needs surface_marks.glsl.
float contour_coverage(float height) {
    float count = height * contours.x + contours.y;
    return contour_ink(count, length(vec2(dFdx(count), dFdy(count))), contours.z, INDEX_EVERY);
}
#endif

#ifdef WIREFRAME
in vec2 rank;

float edge_coverage() {
    vec3 lines = vec3(rank, rank.x + rank.y);
    vec3 per_pixel = max(sqrt(dFdx(lines) * dFdx(lines) + dFdy(lines) * dFdy(lines)), 1e-6);
    vec3 pixels_away = abs(fract(lines + 0.5) - 0.5) / per_pixel;
    vec3 cover = mix(clamp(1.0 - pixels_away, 0.0, 1.0), vec3(0.3), smoothstep(0.2, 0.6, per_pixel));
    return max(cover.x, max(cover.y, cover.z));
}
#endif
