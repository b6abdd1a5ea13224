#version 330 core
#include "stage"
#include "sunlight"

in vec3 point;
flat in vec3 facing;
flat in vec3 in_shade;
flat in vec3 from_sun;
out vec4 pixel;

void main() {
    pixel = vec4(in_shade + from_sun * mix(0.2, 1.0, sunlight(point, facing)), 1.0);
}
