uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;

// The backdrop, in linear light, in a direction that rises by `up` (-1 to 1).
vec3 sky_colour(float up) {
    float away = abs(up);
    return mix(horizon, up > 0.0 ? zenith : nadir, 1.0 - exp(-4.0 * away * away / (away + 0.1)));
}
