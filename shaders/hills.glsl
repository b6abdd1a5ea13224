// The ground of evo3d/render/terrain.py. A texel holds the four corners of one cell of the slab.
uniform sampler2D heights, waters;

float on_facet(sampler2D cells, vec2 place) {
    vec2 count = vec2(textureSize(cells, 0));
    vec2 at = clamp((place - slab.xy) / (slab.zw - slab.xy) * count, vec2(0.0), count - 0.001);
    vec4 corners = texelFetch(cells, ivec2(at), 0);
    vec2 part = fract(at);
    float beside = part.x > part.y ? corners.y : corners.z;
    return corners.x * (1.0 - max(part.x, part.y)) + beside * abs(part.x - part.y)
        + corners.w * min(part.x, part.y);
}

float ground(vec2 place) {
    return on_facet(heights, place);
}

// The distance to the nearest water.
float dryness(vec2 place) {
    return on_facet(waters, place);
}

// Where to draw what lies on the ground. It is brought a little toward the eye, which does not move
// it in the picture, so that a hill in front hides it and the ground beneath does not.
vec4 lying(vec2 place) {
    return camera * vec4(mix(vec3(place.x, ground(place), place.y), eye.xyz, 0.12), 1.0);
}
