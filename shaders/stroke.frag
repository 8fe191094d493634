in vec4 place;
flat in vec4 ink;
out vec4 colour;

uniform float casing; // Its width in pixels, or 0 to draw the line itself.

void main() {
    float away = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y));
    colour = vec4(casing > 0.0 ? 0.18 * ink.rgb : ink.rgb, 1.0) * ink.a * clamp(place.w + casing + 0.5 - away, 0.0, 1.0);
}
