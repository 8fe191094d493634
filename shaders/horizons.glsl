// Shadows and occlusion from the horizons in SunTile and SkyTile. A frame maps offset.xz to texture coordinates,
// and a scale turns a texel into the tangent of the horizon.

#ifdef SHADOWS
uniform sampler2D sun_horizon;
uniform vec4 sun_horizon_frame;
uniform float sun_horizon_scale;
uniform vec3 sun_disc; // The sine and cosine of its altitude, and the sine of its radius.

// How much of the sun's disc clears the horizon.
float sun_visibility_at(vec2 ground) {
    float tangent = texture(sun_horizon, ground * sun_horizon_frame.xy + sun_horizon_frame.zw).r * sun_horizon_scale;
    float clearance = (sun_disc.x - sun_disc.y * tangent) * inversesqrt(1.0 + tangent * tangent);
    float edge = max(sun_disc.z, min(0.7 * fwidth(clearance), sun_disc.x));
    return smoothstep(-edge, edge, clearance);
}
#else
float sun_visibility_at(vec2 ground) {
    return 1.0;
}
#endif

#ifdef SKY
uniform sampler2D sky_horizon;
uniform vec4 sky_horizon_frame;
uniform float sky_horizon_scale;

// The fraction of the sky's solid angle that is open. Zaksek et al., "Sky-View Factor as a Relief Visualization
// Technique".
float sky_visibility_at(vec2 ground) {
    vec4 tangents = texture(sky_horizon, ground * sky_horizon_frame.xy + sky_horizon_frame.zw) * sky_horizon_scale;
    return 1.0 - dot(tangents * inversesqrt(1.0 + tangents * tangents), vec4(0.25));
}

// The fraction of an open sky's light that falls on the ground. For a bare slope, it is exact.
float sky_irradiance_at(vec2 ground) {
    vec4 tangents = texture(sky_horizon, ground * sky_horizon_frame.xy + sky_horizon_frame.zw) * sky_horizon_scale;
    return dot(1.0 / (1.0 + tangents * tangents), vec4(0.25));
}
#else
float sky_visibility_at(vec2 ground) {
    return 1.0;
}
#endif

// The same, discounting most of what a bare slope would hide, which the lighting allows for already. A plane tilted
// by a hides a / pi, or about 0.47 sqrt(1 - cos a).
float openness(vec2 ground, vec3 normal) {
#ifdef SKY
    return min(sky_visibility_at(ground) / (1.0 - 0.35 * sqrt(max(1.0 - normal.y, 0.0))), 1.0);
#else
    return 1.0;
#endif
}
