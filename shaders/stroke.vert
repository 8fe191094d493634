// See StrokeVertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 local;
layout(location = 2) in vec4 paint;

out vec4 place;
flat out vec4 ink;

void main() {
    place = local;
    ink = paint;
    gl_Position = vec4(position, 1.0);
}
