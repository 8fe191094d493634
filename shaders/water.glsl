// Still water under the sun and the sky. Needs atmosphere.glsl, lighting.glsl and surface_marks.glsl.

// `depth` is 1 at the deepest point, and `bed` the light that would come from the ground with no water on it.
vec3 water_light(vec3 bed, float depth, vec3 to_eye, float sun) {
    // The shadows at hand are those on the bed, which are the surface's only in the shallows.
    sun = mix(1.0, sun, water_clarity(depth));
    vec3 below = water_over(bed, sun_light * sun_direction.y * sun + sky_light, depth);

    vec3 mirrored = vec3(-to_eye.x, abs(to_eye.y), -to_eye.z);
    vec3 above = sky_colour(mirrored.y) + sun_light * sun * 6.0 * pow(max(dot(mirrored, sun_direction), 0.0), 90.0);
    return mix(below, above, 0.03 + 0.7 * pow5(1.0 - mirrored.y));
}
