in vec2 corner;
in vec4 premultiplied;

out vec4 pixel;

void main() {
    float inside = max(1 - dot(corner, corner), 0);
    pixel = premultiplied * inside * inside;
}
