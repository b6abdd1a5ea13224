#version 330 core
// A whole map, lying flat on the slab.
#include "stage"
#include "tile_light"

out vec2 place;  // in squares
flat out vec3 light;

void main() {
    vec2 point = vec2(ivec2(gl_VertexID, gl_VertexID >> 1) & 1) * field;
    place = point / square;
    light = tile_light(vec3(0.0, 1.0, 0.0));
    gl_Position = camera * vec4(point.x, 0.0, point.y, 1.0);
}
