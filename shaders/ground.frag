#version 330 core
// The slab. Near the camera its top breaks into finer facets, however large the field is.
#include "stage"
#include "sunlight"
#ifdef WASHED
#include "thinning"
uniform sampler2D wash;
uniform vec2 extent;
#endif

in vec3 point;
flat in vec3 facing;
flat in vec3 in_shade;
flat in vec3 from_sun;
out vec4 pixel;

const mat2 LATTICE = mat2(15.0, 4.0, -12.0, 17.0);  // facets to a field unit, slanted
const float CONTRAST = 0.06, NEAR = 3.0;

void main() {
    vec2 cell = LATTICE * point.xz, part = fract(cell);
    vec2 luck = fract((floor(cell) + 0.4 * step(part.x, part.y)) * vec2(0.3183, 0.3679) + 0.1);
    float shade = fract(61.0 * luck.x * luck.y * (luck.x + luck.y)) - 0.5;
    float near = max(1.0 - 1.0 / (gl_FragCoord.w * NEAR), 0.0) * facing.y;
    vec3 lit = in_shade + from_sun * mix(0.2, 1.0, sunlight(point, facing));
    pixel = vec4(lit * (1.0 + CONTRAST * shade * near), 1.0);
#ifdef WASHED
    vec4 crowd = texture(wash, point.xz / extent);
    bool inside = clamp(point.xz, vec2(0.0), field) == point.xz;
    float strength = max(1.0 - share_drawn(1.0 / gl_FragCoord.w), 0.0) * float(inside);
    pixel.rgb = mix(pixel.rgb, crowd.rgb * (skylight(facing) + direct_light(facing)), crowd.a * strength);
#endif
}
