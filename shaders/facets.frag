#version 330 core
// Flat shading for animals and plants. A face's normal comes from how its points change on screen.
#include "stage"
#include "sunlight"

in vec3 point;
in vec3 offset;
flat in vec3 colour;
out vec4 pixel;

void main() {
    // Scaled up first: a pixel of an animal can be too small to square.
    vec3 normal = normalize(cross(dFdx(offset) * 1e3, dFdy(offset) * 1e3));
    // A little light from the viewer keeps faces readable against the sun.
    float fill = 0.14 * max(dot(normal, normalize(eye.xyz - point)), 0.0);
    vec3 light = skylight(normal) + fill + 0.85 * direct_light(normal) * mix(0.3, 1.0, sunlight(point, normal));
    pixel = vec4(colour * light, 1.0);
}
