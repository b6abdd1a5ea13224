#version 330 core
// An animal too far away for a body.
#include "stage"
#include "terrain"

in uint id;
in vec4 place;  // x, y, heading, radius
in vec4 coat;

uniform float size;  // in points
uniform float darkness;

flat out vec3 colour;
flat out uint identity;

void main() {
    colour = coat.rgb * (shade.rgb + 0.7 * sun.rgb) * (1.0 - darkness);
    identity = id;
    gl_Position = lying(place.xy) + camera * vec4(0.0, 0.3 * place.w, 0.0, 0.0);
    gl_PointSize = max(size * pixel_ratio, 1.0);
}
