// The colour of ground with no texture, in linear light. `level` runs from 0 at the lowest point to 1 at the
// highest. Lightness rises all the way, so that the order reads without colour vision too.
vec3 elevation_tint(float level) {
    const vec3 kForest = vec3(0.085, 0.185, 0.09);
    const vec3 kMeadow = vec3(0.23, 0.32, 0.125);
    const vec3 kSteppe = vec3(0.52, 0.44, 0.21);
    const vec3 kRock = vec3(0.6, 0.45, 0.33);
    const vec3 kSnow = vec3(0.9, 0.89, 0.89);
    const vec4 kStarts = vec4(0.0, 0.16, 0.42, 0.68);
    const vec4 kEnds = vec4(0.16, 0.42, 0.68, 0.95);
    vec4 steps = clamp((level - kStarts) / (kEnds - kStarts), 0.0, 1.0);
    return kForest + mat4x3(kMeadow - kForest, kSteppe - kMeadow, kRock - kSteppe, kSnow - kRock) * steps;
}
