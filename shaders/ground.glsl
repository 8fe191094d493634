// The ground as its tiles describe it, and its light. The terrain's own pass and the light cache share this.
// Heights here run from 0 at the lowest point to 1 at the highest. A frame maps offset.xz to texture coordinates:
// times xy, plus zw.

uniform sampler2D relief; // See ReliefTile.
uniform vec4 relief_frame;
uniform vec4 relief_decoding; // To height per scene unit east and south; scale and bias to height.
uniform float vertical_scale; // Scene units to a unit of that height.
uniform sampler2D drape;      // See DrapeTile. With CACHED, it is lit already.
uniform vec4 drape_frame;
uniform float occlusion;
#ifdef BOUNCE
uniform sampler2D bounce; // See BounceLight.
uniform vec4 bounce_frame;
#endif

#if defined(LIT) && defined(UNLIT)
uniform float lighting;
#elif defined(LIT)
const float lighting = 1.0;
#else
const float lighting = 0.0;
#endif

struct Ground {
    vec2 slope; // The rise to the east and to the south.
    float height;
    float cover; // Falls from 1 to 0 into a void.
};

Ground ground_at(vec2 place) {
    vec2 uv = place * relief_frame.xy + relief_frame.zw;
    vec4 texel = read_tile(relief, uv);
#ifdef MAGNIFIED
    texel = exact_where_magnified(relief, uv, texel);
#endif
#ifdef VOIDS
    texel.xyz /= max(texel.w, 1e-3);
#endif
    return Ground(texel.xy * relief_decoding.xy * vertical_scale, texel.z * relief_decoding.z + relief_decoding.w,
                  texel.w);
}

// sRGB.
vec4 drape_at(vec2 place) {
    return read_tile(drape, place * drape_frame.xy + drape_frame.zw);
}

// Linear light, from an sRGB colour.
vec3 light_from(vec3 colour, vec2 slope, vec2 place, vec3 to_eye, float sun) {
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 albedo = srgb_to_linear(colour);
    float open = mix(1.0, openness(place, normal), occlusion);
#if defined(BOUNCE) && defined(SKY)
    float sky = mix(0.5 + 0.5 * normal.y, sky_irradiance_at(place), occlusion);
    vec3 around = textureLod(bounce, place * bounce_frame.xy + bounce_frame.zw, 0.0).rgb;
    return shade(albedo, normal, to_eye, sun, mix(around, sky_light, sky), open);
#else
    // A little of the sun counts as haze around it, which hollows shut out too. They then show in full sunlight.
    return shade(albedo, normal, to_eye, sun * (0.65 + 0.35 * open), ambient_light(albedo, normal, open), open);
#endif
}
