#version 330 core
// A prop squashed onto the ground along the sun's rays.
#include "stage"
#include "terrain"
#include "prop"

in vec3 position;
in vec3 foot;

uniform vec3 grass;

flat out vec3 colour;

void main() {
    vec3 point = clear_of_camera(position, foot);
    vec2 fallen = clamp(point.xz - to_sun.xz * (point.y - ground(point.xz)) / to_sun.y, slab.xy, slab.zw);
    colour = grass * (shade.rgb + 0.4 * sun.rgb);
    gl_Position = lying(fallen);
}
