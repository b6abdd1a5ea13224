// What every pass knows. evo3d/render/studio.py fills it in. Field (x, y) is (x, 0, y) in space.
layout(std140) uniform Stage {
    mat4 camera;
    mat4 sun_camera;
    vec4 eye;  // and, in w, the distance within which animals and plants fade away
    vec4 to_sun;
    vec4 sun;
    vec4 shade;
    vec4 zenith;
    vec4 horizon;
    vec4 slab;  // left, back, right, front
    vec2 field;
    float shadow_texel;
    float pixel_ratio;
};

// Cool light from the sky: a face turned to the ground gets less of it.
vec3 skylight(vec3 normal) {
    return shade.rgb * (0.9 + 0.1 * normal.y);
}

// Warm light from the sun, wrapped a little so that the facets of a shaded side still differ.
vec3 direct_light(vec3 normal) {
    return sun.rgb * max(dot(normal, to_sun.xyz) * 0.75 + 0.25, 0.0);
}

// Turned about the upright axis, from +x toward +z.
vec3 turned(vec3 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec3(point.x * c - point.z * s, point.y, point.x * s + point.z * c);
}
