// Reads a tile. With FINE, anisotropically: four trilinear taps along the pixel's footprint, after McCormack
// et al., "Feline". Drivers can do this themselves, but llvmpipe then takes half a minute a frame.
vec4 read_tile(sampler2D tile, vec2 uv) {
#ifdef FINE
    vec2 texels = vec2(textureSize(tile, 0));
    vec2 across = dFdx(uv) * texels;
    vec2 down = dFdy(uv) * texels;
    vec2 major = dot(across, across) > dot(down, down) ? across : down;
    float major_length = max(length(major), 1e-6);
    float minor_length = abs(across.x * down.y - across.y * down.x) / major_length;
    float tap_width = max(minor_length, major_length / 4.0);

    float lod = log2(tap_width) - 0.25;
    vec2 reach = major / major_length * min(major_length - tap_width, 16.0) / (2.0 * texels);
    return (textureLod(tile, uv - reach, lod) + textureLod(tile, uv - reach / 3.0, lod) +
            textureLod(tile, uv + reach / 3.0, lod) + textureLod(tile, uv + reach, lod)) / 4.0;
#else
    return texture(tile, uv);
#endif
}

// GPUs blend texels with 8-bit weights, which would step a contour or a shore wherever a texel spans many pixels.
// There, this blends them itself. Elsewhere it returns `filtered`.
vec4 exact_where_magnified(sampler2D tile, vec2 uv, vec4 filtered) {
    ivec2 size = textureSize(tile, 0);
    vec2 at = uv * vec2(size) - 0.5;
    ivec2 first = clamp(ivec2(floor(at)), ivec2(0), size - 2);
    vec2 part = at - vec2(first);
    vec4 north = mix(texelFetch(tile, first, 0), texelFetch(tile, first + ivec2(1, 0), 0), part.x);
    vec4 south = mix(texelFetch(tile, first + ivec2(0, 1), 0), texelFetch(tile, first + 1, 0), part.x);
    vec2 footprint = fwidth(at);
    return mix(mix(north, south, part.y), filtered, smoothstep(0.5, 1.0, max(footprint.x, footprint.y)));
}
