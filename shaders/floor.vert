uniform mat4 to_clip;
uniform vec4 corners; // North-west and south-east, from the eye.
uniform float level;

out vec2 place;

void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 ground = mix(corners.xy, corners.zw, place);
    gl_Position = to_clip * vec4(ground.x, level, ground.y, 1.0);
}
