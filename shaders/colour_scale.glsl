// From a quantity to a colour, as ColourScale::at() does it.
uniform sampler2D colour_table;
uniform vec4 colour_scale; // The middle, one over the span below it and above it, and half of the hinge's blend.

// sRGB.
vec3 scale_colour(float value) {
    float from_middle = value - colour_scale.x;
    float away = clamp(from_middle * (from_middle > 0.0 ? colour_scale.z : colour_scale.y), -1.0, 1.0);
#ifdef FINE
    float side = clamp(2.0 * from_middle / max(fwidth(value), 1e-12), -1.0, 1.0);
#else
    float side = from_middle > 0.0 ? 1.0 : -1.0;
#endif
    float fraction = 0.5 + side * colour_scale.w + away * (0.5 - colour_scale.w);
    return texelFetch(colour_table, ivec2(min(fraction * COLOURS, COLOURS - 1.0), 0), 0).rgb;
}
