#version 330 core
// A rectangle lying on the ground, for mark.frag to draw in.
#include "stage"
#include "terrain"

in vec2 corner;
in vec4 place;  // x, y, heading, shape
in vec3 size;   // half length, half width, thickness of line
in vec4 ink;

out vec2 within;
out vec2 on_field;
flat out vec4 form;
flat out vec4 colour;

void main() {
    const float STREAK = 3.0;  // these meet end to end
    const float ROOM = 1.15;   // for the outer half of a ring's line
    within = corner * size.xy * (place.w == STREAK ? 1.0 : ROOM);
    on_field = place.xy + turned(vec3(within.x, 0.0, within.y), place.z).xz;
    form = vec4(size, place.w);
    colour = vec4(ink.rgb, ink.a * solidity(place.xy));
    gl_Position = lying(on_field);
}
