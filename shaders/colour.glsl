// The sRGB transfer function (IEC 61966-2-1). On a CPU, pow() costs as much as a texture read, so both
// directions are fitted curves, within 0.75 of an 8-bit step.

vec3 srgb_to_linear(vec3 c) {
    return c * (0.06022981 + c * (0.34756593 + c * (0.95053974 - c * 0.36420589)));
}

vec3 linear_to_srgb(vec3 c) {
    vec3 root = sqrt(sqrt(c + 0.002));
    return root * (0.48491425 + root * 0.651526) - 0.13449511;
}

// Leaves colours alone up to 0.75, then eases into white instead of clipping.
vec3 soften_highlights(vec3 c) {
    vec3 capped = min(c, 1.25);
    vec3 excess = max(capped - 0.75, 0.0);
    return capped - excess * excess;
}
