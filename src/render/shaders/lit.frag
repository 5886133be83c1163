// Three studio lights under a soft sky. The key light casts shadows.
uniform sampler2DShadow shadow_map;
// Metallic, roughness, whether unlit, and whether shadows fall on it.
uniform vec4 finish;
uniform bool is_blended;
// A ghost's colour and opacity, or zeros.
uniform vec4 ghost;

out vec4 pixel;

const vec3 key_color = vec3(0.92, 0.86, 0.77);
const vec3 fill_color = vec3(0.15, 0.18, 0.23);
const vec3 rim_color = vec3(0.42, 0.48, 0.58);
const vec3 sky_color = vec3(0.31, 0.33, 0.38);
const vec3 bounce_color = vec3(0.13, 0.12, 0.12);

float key_visibility(vec3 normal) {
    vec3 lifted = world_position + (3.5 * normal + 1.5 * key_light.xyz) * shadow_texel;
    vec3 place = (shadow_from_world * vec4(lifted, 1)).xyz * 0.5 + 0.5;
    vec2 a = vec2(1.2, 0.4) / vec2(textureSize(shadow_map, 0)), b = vec2(-a.y, a.x);
    return 0.25 * (texture(shadow_map, place + vec3(a, 0)) + texture(shadow_map, place - vec3(a, 0)) +
                   texture(shadow_map, place + vec3(b, 0)) + texture(shadow_map, place - vec3(b, 0)));
}

// Lambert, and the GGX distribution with Kelemen's visibility term.
vec3 reflected(vec3 light, vec3 normal, vec3 view, vec3 diffuse, vec3 specular, float width) {
    vec3 halfway = normalize(light + view);
    float facing = max(dot(normal, halfway), 0), squared = width * width;
    float spread = facing * facing * (squared - 1) + 1, grazing = max(dot(light, halfway), 0.3);
    return max(dot(normal, light), 0) * (diffuse + specular * squared / (4 * spread * spread * grazing * grazing));
}

vec3 surroundings(vec3 direction) {
    return mix(bounce_color, sky_color, 0.5 + 0.5 * direction.y);
}

// Leaves colours below the knee alone, and eases brighter ones toward white without a change of hue.
vec3 compress_highlights(vec3 color) {
    const float knee = 0.7;
    float peak = max(max(color.r, color.g), max(color.b, knee)), excess = peak - knee;
    float eased = knee + (1 - knee) * excess / (excess + 1 - knee);
    return mix(color * (eased / peak), vec3(eased), 0.15 * min(peak - eased, 4));
}

void main() {
    vec4 color = material_color();
    vec3 view = normalize(eye.xyz - world_position);
    vec3 normal = dot(world_normal, world_normal) > 1e-12 ? normalize(world_normal) : view;
    normal = gl_FrontFacing == (handedness > 0) ? normal : -normal;

    // With no scenery to mirror, a pure metal would be black, so it keeps some diffuse colour.
    vec3 diffuse = color.rgb * (1 - 0.6 * finish.x), specular = mix(vec3(0.04), 0.6 * color.rgb, finish.x);
    float roughness = clamp(finish.y, 0.3, 1), width = roughness * roughness;
    float edge = 1 - clamp(dot(normal, view), 0, 1);
    edge *= edge;
    if (ghost.a > 0) {
        pixel = vec4(ghost.rgb * (0.7 + 0.3 * dot(normal, key_light.xyz)), 1) * min(ghost.a * (1 + 1.5 * edge), 1);
        return;
    }

    float visibility = mix(1, key_visibility(normal), finish.w);
    vec3 light = key_color * visibility * reflected(key_light.xyz, normal, view, diffuse, specular, width);
    light += fill_color * max(dot(normal, fill_light.xyz), 0) * diffuse;
    light += rim_color * max(dot(normal, rim_light.xyz), 0) * (diffuse + 0.5 * edge);
    light += surroundings(normal) * diffuse;
    light += surroundings(reflect(-view, normal)) * (specular + 0.4 * edge * edge * (1 - roughness));
    pixel = vec4(finish.z > 0 ? color.rgb : compress_highlights(light), 1) * (is_blended ? color.a : 1);
}
