#include "atmosphere.glsl"
#include "colour.glsl"

layout(location = 0) in vec4 vertex; // Offset from the eye, and level of detail.

uniform mat4 to_clip;
#ifdef WATER
uniform vec2 sheet; // 1 to flatten the mesh into the water's surface, and the y of that.
#endif

out vec3 offset;
out vec4 veil; // The haze, which changes slowly: its sRGB colour and its opacity.
#ifdef WIREFRAME
out vec2 rank; // Within the patch, from its south-west corner.
#endif
#ifdef LEVELS
flat out float level;
#endif

void main() {
    offset = vertex.xyz;
#ifdef WATER
    offset.y = sheet.x > 0.0 ? sheet.y : offset.y;
#endif
    gl_Position = to_clip * vec4(offset, 1.0);
    vec3 to_eye = towards_eye(offset);
    veil = vec4(linear_to_srgb(tone_map(haze_light(to_eye))), haze_opacity(offset, to_eye));
#ifdef WIREFRAME
    rank = vec2(gl_VertexID % PATCH_RANKS, gl_VertexID / PATCH_RANKS % PATCH_RANKS);
#endif
#ifdef LEVELS
    level = vertex.w;
#endif
}
