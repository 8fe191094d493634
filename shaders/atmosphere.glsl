// The sky, the sun and the air, in linear light.
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;
uniform vec3 sun_direction; // Towards the sun.
uniform vec3 sun_light;
uniform vec4 eye;  // Towards the eye: xyz if orthographic, or w times the offset.
uniform vec2 haze; // The distance at which it starts, and its density.

vec3 towards_eye(vec3 offset) {
    return normalize(eye.xyz + eye.w * offset);
}

// In a direction that rises by `up` (-1 to 1).
vec3 sky_colour(float up) {
    float away = abs(up);
    return mix(horizon, up > 0.0 ? zenith : nadir, 1.0 - exp(-4.0 * away * away / (away + 0.1)));
}

// The light that the air scatters forwards, `nearness` being the cosine of the angle from the sun.
vec3 sun_glow(float nearness) {
    nearness = max(nearness, 0.0);
    nearness *= nearness;
    nearness *= nearness;
    return sun_light * (0.16 * nearness * nearness);
}

// The light of the haze between the eye and a point.
vec3 haze_light(vec3 to_eye) {
    return mix(horizon, zenith, 0.25) + sun_glow(-dot(to_eye, sun_direction));
}

// How much of the point it hides. It lies low, so there is little of it when looking down.
float haze_opacity(vec3 offset, vec3 to_eye) {
    float air = max(-dot(offset, to_eye) - haze.x, 0.0) * haze.y * (1.0 - to_eye.y * to_eye.y);
    return air / (1.0 + air);
}
