#version 330 core
// The squares that stand up as tiles, part of the way from one frame to the next.
#include "lattice"

uniform sampler2DArray earlier;
uniform ivec2 first;
uniform vec4 relief;  // its middle and reach in squares, and its rise for each square inward
uniform float strength;
uniform float progress;

out vec4 pixel;

void main() {
    ivec2 at = first + ivec2(gl_FragCoord.xy);
    vec4 before = square_of(earlier, at), after = square_of(later, at);
    float inward = relief.z - distance(vec2(at) + 0.5, relief.xy);
    float standing = clamp(inward * relief.w, 0.0, strength);
    // Where they have sunk into the flat map, they show the later frame, as it does.
    pixel.rgb = mix(after.rgb, before.rgb, (1.0 - progress) * standing);
    pixel.a = mix(before.a, after.a, progress) * standing;
}
