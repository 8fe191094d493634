// A metallic-smoothness surface in the manner of Unity's Standard shader, under a sun and a sky.
// As there, diffuse terms leave out their 1/pi, and specular terms are multiplied by pi to match.
// Needs atmosphere.glsl.

uniform vec3 sky_light; // Falls on a surface that faces up.
#ifndef MATTE
uniform float metallic;
uniform float smoothness;
#endif

float pow5(float x) {
    float x2 = x * x;
    return x2 * x2 * x;
}

// Burley, "Physically-Based Shading at Disney".
float disney_diffuse(float n_v, float n_l, float l_h_squared, float perceptual_roughness) {
    float grazing = 2.0 * l_h_squared * perceptual_roughness - 0.5;
    return (1.0 + grazing * pow5(1.0 - n_l)) * (1.0 + grazing * pow5(1.0 - n_v));
}

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces".
float ggx_distribution(float n_h_squared, float roughness) {
    float k = roughness / (1.0 + n_h_squared * (roughness * roughness - 1.0));
    return k * k;
}

// Height-correlated Smith, as approximated in Hammon, "PBR Diffuse Lighting for GGX+Smith Microsurfaces".
float smith_visibility(float n_v, float n_l, float roughness) {
    return 0.5 / (mix(2.0 * n_l * n_v, n_l + n_v, roughness) + 1e-5);
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering".
vec3 schlick_fresnel(vec3 head_on, float grazing, float cosine) {
    return head_on + (grazing - head_on) * pow5(1.0 - cosine);
}

// What falls on a surface from the sky, and from the ground around it that hides the rest of the sky. That ground is
// taken to be of the same colour, as enclosed, and to face this one, so a slope in shade glows with the sun opposite.
// `openness` is how much of the sky the terrain leaves in view, beyond what the slope itself hides.
vec3 ambient_light(vec3 albedo, vec3 normal, float openness) {
    float sky = (0.5 + 0.5 * normal.y) * openness;
    float opposite = max(0.7 * sun_direction.y - 0.4 * dot(normal.xz, sun_direction.xz), 0.0);
    return sky_light * sky + (1.0 - sky) * openness * (0.06 + 0.6 * albedo) * (sun_light * opposite + sky_light);
}

// Matte ground is Lambertian: it looks the same from every side, which lets its light be cached.
vec3 shade(vec3 albedo, vec3 normal, vec3 to_eye, float sun_visibility, vec3 ambient, float openness) {
    float n_l = max(dot(normal, sun_direction), 0.0);
    vec3 sun = sun_light * (n_l * sun_visibility);
    vec3 matte = albedo * (sun + ambient);
#ifdef MATTE
    return matte;
#else
    float perceptual_roughness = 1.0 - smoothness;
    float roughness = max(perceptual_roughness * perceptual_roughness, 0.004);
    vec3 reflectance = mix(vec3(0.04), albedo, metallic);
    vec3 diffuse = albedo * (0.96 - 0.96 * metallic);

    // The halfway vector h is never formed: its cosines follow from those of the sun l and the eye v.
    float signed_n_v = dot(normal, to_eye);
    float n_v = abs(signed_n_v);
    float l_h_squared = 0.500001 + 0.5 * dot(sun_direction, to_eye);
    float n_h_squared = min((n_l + signed_n_v) * (n_l + signed_n_v) / (4.0 * l_h_squared), 1.0);
    float highlight = ggx_distribution(n_h_squared, roughness) * smith_visibility(n_v, n_l, roughness);
    vec3 direct = diffuse * disney_diffuse(n_v, n_l, l_h_squared, perceptual_roughness) +
                  highlight * schlick_fresnel(reflectance, 1.0, sqrt(l_h_squared));

    // A rough surface gathers light from all around its normal, and a smooth one mirrors the sky.
    vec3 mirror = mix(0.5 * ambient, sky_colour(2.0 * n_v * normal.y - to_eye.y) * openness, smoothness);
    float grazing = min(smoothness + 0.04 + metallic, 1.0);
    vec3 standard = sun * direct + diffuse * ambient + mirror * schlick_fresnel(reflectance, grazing, n_v);
    return mix(matte, standard, smoothstep(0.0, 0.1, max(smoothness, metallic)));
#endif
}
