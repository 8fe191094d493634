in vec3 sky;
out vec4 colour;

void main() {
    // Dither hides the 8-bit steps. Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences".
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    colour = vec4(sky + noise / 255.0, 1.0);
}
