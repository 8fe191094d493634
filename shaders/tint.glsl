// The colour of ground with no texture, in sRGB. `level` runs from 0 at the lowest point to 1 at the highest.
// Lightness rises all the way, so that the order reads without colour vision too.
vec3 elevation_tint(float level) {
    vec3 tint = vec3(0.33, 0.48, 0.33);
    tint = mix(tint, vec3(0.51, 0.61, 0.39), clamp(level / 0.18, 0.0, 1.0));
    tint = mix(tint, vec3(0.76, 0.71, 0.50), clamp((level - 0.18) / 0.24, 0.0, 1.0));
    tint = mix(tint, vec3(0.81, 0.71, 0.61), clamp((level - 0.42) / 0.26, 0.0, 1.0));
    return mix(tint, vec3(0.96, 0.95, 0.95), clamp((level - 0.68) / 0.27, 0.0, 1.0));
}
