// One instance is a square that faces the camera.
layout(location = 0) in vec4 centre_and_radius;
// sRGB, and opacity.
layout(location = 1) in vec4 color;
layout(location = 2) in float glow;

uniform mat4 clip_from_world;

out vec2 corner;
out vec4 premultiplied;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1;
    float radius = centre_and_radius.w;
    vec3 position = centre_and_radius.xyz +
                    radius * (corner.x * normalize(ray_right.xyz) + corner.y * normalize(ray_up.xyz));
    // It lies at the front of its ball, so that ground which it touches does not cut a line across it.
    float forward = min(radius / max(distance(eye.xyz, centre_and_radius.xyz), 1e-6), 0.5);
    gl_Position = clip_from_world * vec4(mix(position, eye.xyz, forward), 1);

    vec3 linear = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb));
    premultiplied = vec4(linear, 1 - glow) * color.a;
}
