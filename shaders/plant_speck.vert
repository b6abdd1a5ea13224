#version 330 core
// A plant too far away for leaves.
#include "stage"

in vec3 plant;  // x, y, and how much of it is left

uniform vec3 leaf;

flat out vec3 colour;

void main() {
    colour = leaf * (shade.rgb + sun.rgb);
    gl_Position = camera * vec4(plant.x, 0.0, plant.y, 1.0);
    gl_PointSize = max(pixel_ratio, 1.0);
}
