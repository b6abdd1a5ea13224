#version 330 core
#include "stage"

in vec2 corner;
in vec4 place;  // its middle in space, and half its side
out vec2 across;

void main() {
    across = corner;
    gl_Position = camera * vec4(place.xyz + place.w * vec3(corner.x, 0.0, corner.y), 1.0);
}
