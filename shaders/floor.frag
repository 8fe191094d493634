// The floor itself is not drawn, only how much it darkens the backdrop.
in vec2 place;
out vec4 colour;

uniform sampler2D darkness;

void main() {
    colour = vec4(vec3(0.02, 0.025, 0.05), 1.0) * texture(darkness, place).r;
}
