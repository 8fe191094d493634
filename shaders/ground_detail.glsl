// Invented bumps and mottling, finer than the cells. One tiling noise texture is read at four scales, each turned and
// tilted another way, so that the sum does not repeat and no cliff stretches all of them. Mipmaps fade each out.
// Needs atmosphere.glsl.

#ifdef DETAIL // How many of the scales are large enough to see.
uniform sampler2D detail_noise; // See DetailTexture.
uniform mat4 detail_u;          // From an offset to the texture coordinates at the four scales.
uniform mat4 detail_v;
uniform vec4 detail_cosines; // Of how far each is turned.
uniform vec4 detail_sines;
uniform vec3 detail_fade; // A cell's pixels at unit distance, and those at which the detail starts and is whole.

// What to add to the slope, and the factor for the sRGB colour.
vec3 ground_detail(vec3 offset, vec2 slope) {
    vec4 u = detail_u * vec4(offset, 1.0);
    vec4 v = detail_v * vec4(offset, 1.0);
    // Ground that is exactly level is mostly water, which has ripples but no mounds.
    vec4 weights = vec4(vec2(min(400.0 * length(slope), 1.0)), 1.0, 1.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < DETAIL; ++i) {
        vec3 noise = weights[i] * (texture(detail_noise, vec2(u[i], v[i]), -0.75).xyz - 128.0 / 255.0);
        sum += vec3(mat2(detail_cosines[i], detail_sines[i], -detail_sines[i], detail_cosines[i]) * noise.xy, noise.z);
    }
    float fade = smoothstep(detail_fade.y, detail_fade.z, detail_fade.x / (eye.w == 0.0 ? 1.0 : length(offset)));
    float ruggedness = min(length(slope), 1.2); // Steep ground is rock, and level ground soil.
    return vec3(sum.xy * (0.5 + 0.9 * ruggedness), sum.z * (0.2 + 0.1 * ruggedness)) * fade + vec3(0.0, 0.0, 1.0);
}
#endif
