// A metallic-smoothness surface in the manner of Unity's Standard shader, under a sun and a sky.
// As there, diffuse terms leave out their 1/pi, and specular terms are multiplied by pi to match.

uniform vec3 sun_direction; // Towards the sun.
uniform vec3 sun_light;
uniform vec3 sky_light;    // Falls on a surface that faces up.
uniform vec3 ground_light; // Falls on a surface that faces down.
uniform float metallic;
uniform float smoothness;

float pow5(float x) {
    float x2 = x * x;
    return x2 * x2 * x;
}

// Burley, "Physically-Based Shading at Disney".
float disney_diffuse(float n_v, float n_l, float l_h, float perceptual_roughness) {
    float grazing = 2.0 * l_h * l_h * perceptual_roughness - 0.5;
    return (1.0 + grazing * pow5(1.0 - n_l)) * (1.0 + grazing * pow5(1.0 - n_v));
}

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces".
float ggx_distribution(float n_h, float roughness) {
    float k = roughness / (1.0 + n_h * n_h * (roughness * roughness - 1.0));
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

// The light of the surroundings around a direction that rises by `up`.
vec3 surroundings(float up) {
    return mix(ground_light, sky_light, clamp(0.5 + 0.5 * up, 0.0, 1.0));
}

vec3 shade(vec3 albedo, vec3 normal, vec3 to_eye) {
    float perceptual_roughness = 1.0 - smoothness;
    float roughness = max(perceptual_roughness * perceptual_roughness, 0.004);
    vec3 reflectance = mix(vec3(0.04), albedo, metallic);
    vec3 diffuse = albedo * (0.96 - 0.96 * metallic);

    vec3 halfway = normalize(sun_direction + to_eye);
    float n_v = min(abs(dot(normal, to_eye)), 1.0);
    float n_l = max(dot(normal, sun_direction), 0.0);
    float n_h = clamp(dot(normal, halfway), 0.0, 1.0);
    float l_h = dot(sun_direction, halfway);

    float highlight = ggx_distribution(n_h, roughness) * smith_visibility(n_v, n_l, roughness);
    vec3 sun = sun_light * n_l * (diffuse * disney_diffuse(n_v, n_l, l_h, perceptual_roughness) +
                                  highlight * schlick_fresnel(reflectance, 1.0, l_h));

    // A smooth surface mirrors a sharp horizon; a rough one blurs it away.
    float mirrored_up = (2.0 * n_v * normal.y - to_eye.y) * (1.0 + 4.0 * smoothness);
    vec3 mirror = surroundings(mirrored_up) * (1.0 + smoothness) / (1.0 + roughness * roughness);
    float grazing = min(smoothness + 0.04 + metallic, 1.0);
    return sun + diffuse * surroundings(normal.y) + mirror * schlick_fresnel(reflectance, grazing, n_v);
}
