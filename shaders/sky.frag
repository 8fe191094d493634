in vec3 sky;
out vec4 colour;

uniform vec2 first_pixel; // Of the part that is drawn.

void main() {
    // Dither hides the 8-bit steps. Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences".
    float noise = fract(dot(mod(gl_FragCoord.xy + first_pixel, 512.0), vec2(0.7548777, 0.5698403))) - 0.5;
    colour = vec4(sky + noise / 255.0, 1.0);
}
