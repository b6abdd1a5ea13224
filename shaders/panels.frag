#version 330 core

uniform sampler2D image;

in vec2 texel;
in vec4 tint;

out vec4 fragment;

void main() {
    fragment = tint * texture(image, texel);
}
