#version 330 core
// One tile of tufts and flowers, repeated wherever the camera is near enough to see them.
#include "stage"
#include "terrain"

in vec3 position;
in vec3 normal;
in vec3 paint;
in vec3 foot;
in vec2 tile;  // its corner

uniform float reach;

out vec3 point;
flat out vec3 facing;
flat out vec3 in_shade;
flat out vec3 from_sun;

void main() {
    const float MARGIN = 0.01, SHORE = 0.035;
    vec2 place = tile + foot.xy;
    vec3 base = vec3(place.x, ground(place), place.y);
    vec2 on_slab = step(slab.xy + MARGIN, place) * step(place, slab.zw - MARGIN);
    // Its place decides its size and which way it faces, which hides the repeat.
    float luck = fract(dot(place, vec2(37.1, 57.3)));
    float size = (0.65 + 0.6 * luck) * (1.0 - smoothstep(0.7 * reach, reach, distance(eye.xyz, base)));
    vec3 shape = turned(position - vec3(foot.x, 0.0, foot.y), 40.0 * luck);
    point = base + shape * size * on_slab.x * on_slab.y * step(SHORE, dryness(place));
    facing = normal;
    in_shade = paint * skylight(normal);
    from_sun = paint * direct_light(normal);
    gl_Position = camera * vec4(point, 1.0);
}
