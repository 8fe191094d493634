// Still water. Needs atmosphere.glsl and lighting.glsl.

const vec3 kShallowWater = vec3(0.10, 0.36, 0.43);
const vec3 kDeepWater = vec3(0.012, 0.075, 0.20);

// `depth` is 1 at the deepest point, and `bed` the light that would come from the ground with no water on it.
vec3 water_light(vec3 bed, float depth, vec3 to_eye, float sun) {
    float clear = exp(-14.0 * depth);
    vec3 body = mix(kDeepWater, kShallowWater, exp(-3.0 * depth));
    // The shadows at hand are those on the bed, which are the surface's only in the shallows.
    sun = mix(1.0, sun, clear);
    vec3 below = mix(body * (sun_light * sun_direction.y * sun + sky_light), bed * vec3(0.45, 0.85, 0.9), 0.35 * clear);

    vec3 mirrored = vec3(-to_eye.x, abs(to_eye.y), -to_eye.z);
    vec3 above = sky_colour(mirrored.y) + sun_light * sun * 6.0 * pow(max(dot(mirrored, sun_direction), 0.0), 90.0);
    return mix(below, above, 0.03 + 0.7 * pow5(1.0 - mirrored.y));
}
