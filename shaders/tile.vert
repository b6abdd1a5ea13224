#version 330 core
// Three faces for each square: its top, and the sides toward the eye, down to their neighbours.
#include "stage"
#include "tile_light"

uniform sampler2D patch_of_map;
uniform ivec2 first;
uniform vec2 statures;

out vec3 within;  // the place on its face, and how much light gets there
flat out vec4 lit;  // and, in w, the pixels to a square

float height_of(ivec2 at, ivec2 size) {
    bool inside = all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, size));
    return inside ? texelFetch(patch_of_map, clamp(at, ivec2(0), size - 1), 0).a : 0.0;
}

void main() {
    ivec2 size = textureSize(patch_of_map, 0), corner = ivec2(gl_VertexID, gl_VertexID >> 1) & 1;
    // In floats, which a software renderer divides far more quickly.
    int quad = gl_VertexID >> 2, tile = int((float(quad) + 0.5) / 3.0), face = quad - 3 * tile;
    int row = int((float(tile) + 0.5) / float(size.x));
    ivec2 at = ivec2(tile - row * size.x, row);
    vec4 own = texelFetch(patch_of_map, at, 0);
    vec2 origin = vec2(first + at);

    ivec2 near = ivec2(step(origin + 0.5, eye.xz / square));
    ivec2 spot = face == 0 ? corner : face == 1 ? ivec2(near.x, corner.x) : ivec2(corner.x, near.y);
    ivec2 way = 2 * spot - 1;
    float beside = height_of(at + ivec2(way.x, 0), size);
    float ahead = height_of(at + ivec2(0, way.y), size);

    float height = own.a, open;
    vec3 normal = vec3(0.0, 1.0, 0.0);
    if (face == 0) {
        // A taller neighbour shades it, and most from the side of the sun.
        vec2 over = max(vec2(beside, ahead) - own.a, 0.0);
        open = 1.0 - min(dot(over, 0.45 + 0.3 * sign(vec2(way) * to_sun.xz)), 0.42);
    } else {
        normal = face == 1 ? vec3(way.x, 0.0, 0.0) : vec3(0.0, 0.0, way.y);
        height = corner.y == 1 ? own.a : min(own.a, face == 1 ? beside : ahead);
        open = 0.84 - 0.36 * (own.a - height);
    }
    vec2 place = (origin + vec2(spot)) * square;
    gl_Position = camera * vec4(place.x, height * statures.y * square, place.y, 1.0);
    within = vec3(corner.x, face == 0 ? float(corner.y) : 0.5, open);
    lit = vec4(own.rgb * tile_light(normal), square * focal / max(gl_Position.w, 1e-3));
}
