#version 330 core
#include "stage"
#include "tile_light"

in vec3 within;
flat in vec4 lit;
out vec4 pixel;

void main() {
    pixel = vec4(lit.rgb * (within.z * bevel(within.xy, lit.w)), 1.0);
}
