#version 330 core
// A plant too far away for leaves.
#include "stage"
#include "terrain"

in vec3 plant;  // x, y, and how much of it is left

uniform vec3 leaf;
uniform float spread;  // its width in pixels at a distance of 1

flat out vec3 colour;

void main() {
    colour = leaf * (shade.rgb + sun.rgb);
    gl_Position = lying(plant.xy);
    gl_PointSize = max(max(pixel_ratio, 1.0), spread * sqrt(plant.z) / gl_Position.w);
}
