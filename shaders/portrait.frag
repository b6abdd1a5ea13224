#version 330 core
// Halves a picture on a clear background, and turns it the way up that the panels expect.

uniform sampler2D picture;

in vec2 across;
out vec4 pixel;

void main() {
    vec4 mean = texture(picture, vec2(across.x, 1.0 - across.y));
    pixel = vec4(mean.rgb / max(mean.a, 0.01), mean.a);
}
