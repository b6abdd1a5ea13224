#version 330 core
// Flat shading for animals and plants. A face's normal comes from how its points change on screen.
#include "stage"
#include "sunlight"

in vec3 point;
in vec3 offset;
flat in vec3 colour;
flat in float solid;
out vec4 pixel;

void main() {
    // Scaled up first: a pixel of an animal can be too small to square.
    vec3 normal = normalize(cross(dFdx(offset) * 1e3, dFdy(offset) * 1e3));

    vec3 direct = 0.84 * direct_light(normal) * mix(0.3, 1.0, sunlight(point, normal));
    // Warm light off the ground and from the viewer's side keeps a shaded face from going grey.
    float facing = max(dot(normal, normalize(eye.xyz - point)), 0.0);
    float shaded = clamp(0.6 - dot(normal, to_sun.xyz), 0.0, 1.0);
    vec3 fill = sun.rgb * (0.08 + 0.3 * max(0.4 - normal.y, 0.0) + 0.42 * facing * shaded);
    // Faces seen edge-on are darker, which parts one body from the next in a crowd.
    float outline = 1.03 - 0.38 * (1.0 - facing) * (1.0 - facing);
    pixel = vec4(colour * (skylight(normal) + direct + fill) * outline, solid);
}
