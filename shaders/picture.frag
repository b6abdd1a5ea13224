#version 330 core
// Copies the finished habitat to the window.

uniform sampler2D picture;

in vec2 across;
out vec4 pixel;

void main() {
    pixel = texture(picture, across);
}
