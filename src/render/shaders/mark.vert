layout(location = 0) in vec3 position;
// sRGB, and opacity.
layout(location = 1) in vec4 color;

uniform mat4 clip_from_world;

out vec4 premultiplied;

void main() {
    vec3 linear = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb));
    premultiplied = vec4(linear, 1) * color.a;
    gl_Position = clip_from_world * vec4(position, 1);
}
