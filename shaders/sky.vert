// The sky changes slowly, so it is coloured at the vertices of a coarse grid over the picture: one strip of
// SKY_COLUMNS quads an instance.
#include "atmosphere.glsl"
#include "colour.glsl"

uniform mat3 to_direction; // From (x, y, 1) in the picture.
uniform mat4 to_part;      // From the picture to the part of it that is drawn.

out vec3 sky;

void main() {
    vec2 point = 2.0 * vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) / vec2(SKY_COLUMNS, SKY_ROWS) - 1.0;
    vec3 direction = normalize(to_direction * vec3(point, 1.0));

    float nearness = max(dot(direction, sun_direction), 0.0);
    vec3 light = sky_colour(direction.y) + sun_glow(nearness) + sun_light * 0.25 * pow(nearness, 60.0);

    sky = linear_to_srgb(tone_map(light));
    gl_Position = to_part * vec4(point, 0.0, 1.0);
}
