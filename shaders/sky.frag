#version 330 core
#include "stage"

in vec2 across;
out vec4 pixel;

void main() {
    pixel = vec4(mix(horizon.rgb, zenith.rgb, across.y * across.y), 1.0);
}
