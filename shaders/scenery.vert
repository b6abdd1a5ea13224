#version 330 core
// Lit here rather than for each pixel, because the ground covers most of the window.
#include "stage"
#include "terrain"
#include "prop"

in vec3 position;
in vec3 normal;
in vec3 paint;
in vec3 foot;

out vec3 point;
flat out vec3 facing;
flat out vec3 in_shade;
flat out vec3 from_sun;

void main() {
    point = clear_of_camera(position, foot);
    facing = normal;
    in_shade = paint * skylight(normal);
    from_sun = paint * direct_light(normal);
#ifdef LYING
    gl_Position = lying(point.xz);
#else
    gl_Position = camera * vec4(point, 1.0);
#endif
}
