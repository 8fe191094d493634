// The tools' results, as CellMasks. A frame maps offset.xz to texture coordinates.

#ifdef VIEWSHED
uniform sampler2D visible;
uniform vec4 visible_frame;

// Lights what the observer sees, and dims the rest. sRGB.
vec3 with_viewshed(vec3 colour, vec2 ground) {
    float seen = smoothstep(0.2, 0.8, texture(visible, ground * visible_frame.xy + visible_frame.zw).r);
    vec3 dimmed = mix(colour, vec3(dot(colour, vec3(0.3, 0.59, 0.11))), 0.6) * vec3(0.66, 0.7, 0.8);
    return mix(dimmed, mix(colour, vec3(1.0, 0.87, 0.3), 0.42), seen);
}
#endif

#ifdef WET_MASK
uniform sampler2D wet_mask;
uniform vec4 wet_mask_frame;

// Up to a cell beyond the wet ones, so that the heights draw the shore.
bool may_be_wet(vec2 ground) {
    return textureLod(wet_mask, ground * wet_mask_frame.xy + wet_mask_frame.zw, 0.0).r > 0.0;
}
#else
bool may_be_wet(vec2 ground) {
    return true;
}
#endif
