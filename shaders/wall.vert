layout(location = 0) in vec3 position; // From the eye.
layout(location = 1) in vec2 outward;  // East and south.
layout(location = 2) in float water;   // 1 on its side, and 0 on that of the ground.

uniform mat4 to_clip;

out vec3 offset;
out vec3 facing;

void main() {
    offset = position;
    facing = vec3(outward, water);
    gl_Position = to_clip * vec4(position, 1.0);
}
