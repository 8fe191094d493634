// The sRGB transfer function (IEC 61966-2-1). On a CPU, pow() costs as much as a texture read, so both
// directions are fitted curves, within 0.75 of an 8-bit step.

vec3 srgb_to_linear(vec3 c) {
    return c * (0.06022981 + c * (0.34756593 + c * (0.95053974 - c * 0.36420589)));
}

vec3 linear_to_srgb(vec3 c) {
    vec3 root = sqrt(sqrt(c + 0.002));
    return root * (0.48491425 + root * 0.651526) - 0.13449511;
}

// Leaves colours alone up to 0.75, then eases the brightest channel into white with the others in proportion, so
// that hues hold. Only glare goes white. After the Khronos PBR Neutral tone mapper.
vec3 tone_map(vec3 c) {
    float peak = max(max(c.r, c.g), max(c.b, 1e-6));
    float capped = min(peak, 1.25);
    float excess = max(capped - 0.75, 0.0);
    float glare = max(peak - 2.0, 0.0);
    return mix(c * ((capped - excess * excess) / peak), vec3(1.0), glare / (1.0 + glare));
}
