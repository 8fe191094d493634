// One triangle over the whole tile.

uniform vec4 tile_frame; // See ground.glsl.

out vec2 place;

void main() {
    vec2 uv = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2);
    place = (uv - tile_frame.zw) / tile_frame.xy;
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
