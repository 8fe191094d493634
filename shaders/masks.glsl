// The tools' results, as CellMasks, and the cut. A frame maps offset.xz to texture coordinates.

#ifdef HIGHLIGHT
uniform sampler2D highlight;
uniform vec4 highlight_frame;

uniform float observers;

// Whether any observer sees it, and how many of the others do too, both from 0 to 1.
vec2 highlight_at(vec2 ground) {
    float count = observers * texture(highlight, ground * highlight_frame.xy + highlight_frame.zw).r;
    return vec2(smoothstep(0.2, 0.8, count), max(count - 1.0, 0.0) / max(observers - 1.0, 1.0));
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

#ifdef CUT
uniform sampler2D cut_field; // See Cut::field().
uniform vec4 cut_frame;

// Falls from 1 to 0 across the outline.
float cut_cover(vec2 ground) {
    return textureLod(cut_field, ground * cut_frame.xy + cut_frame.zw, 0.0).r;
}
#endif
