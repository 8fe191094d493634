// The sRGB transfer function (IEC 61966-2-1). On a CPU, pow() costs as much as a texture read, so both
// directions are fitted curves, within half a step of 8 bits.

vec3 srgb_to_linear(vec3 c) {
    return mix(0.001550 + c * (0.014178 + c * (0.656290 + c * 0.330531)), c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 c) {
    vec3 root = sqrt(sqrt(c));
    return mix(-0.076901 + root * (0.298096 + root * 0.833767) - 0.055321 * c, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

// Leaves colours alone until they near white, then eases into it instead of clipping.
vec3 soften_highlights(vec3 c) {
    const float kKnee = 0.75;
    vec3 excess = clamp(c - kKnee, 0.0, 2.0 * (1.0 - kKnee));
    return min(c, kKnee) + excess - excess * excess / (4.0 * (1.0 - kKnee));
}
