#version 330 core
#include "stage"
#include "terrain"

in vec3 position;
in vec3 paint;
in vec3 plant;  // x, y, and how much of it is left

uniform float size;

out vec3 point;
out vec3 offset;
flat out vec3 colour;
flat out float solid;

void main() {
    // Its place decides which way it faces, so no two neighbours are alike.
    float facing = 6.2832 * fract(dot(plant.xy, vec2(317.0, 571.0)));
    solid = 1.0;
    offset = turned(position, facing) * size * sqrt(plant.z) * solidity(plant.xy);
    point = vec3(plant.x, 0.0, plant.y) + offset;
    point.y += ground(point.xz);
    colour = paint;
    gl_Position = camera * vec4(point, 1.0);
}
