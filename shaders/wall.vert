layout(location = 0) in vec3 position; // From the eye.
layout(location = 1) in vec3 side;     // Outward east and south, and 1 for water.

uniform mat4 to_clip;

out vec3 offset;
out vec3 facing;

void main() {
    offset = position;
    facing = side;
    gl_Position = to_clip * vec4(position, 1.0);
}
