#version 330 core
#include "stage"
#include "tile_light"
#include "lattice"

in vec2 place;
flat in vec3 light;
out vec4 pixel;

void main() {
    ivec2 at = clamp(ivec2(place), ivec2(0), textureSize(later, 0).xy - 1);
    float edge = bevel(fract(place), square * focal * gl_FragCoord.w);
    pixel = vec4(square_of(later, at).rgb * light * edge, 1.0);
}
