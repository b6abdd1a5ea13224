uniform sampler2DShadow shadow_map;

// The share of the sun that reaches a point, from a disc of samples.
float sunlight(vec3 point, vec3 normal) {
    const int SAMPLES = 12;
    const float BLUR = 2.2;  // texels
    const float GOLDEN_ANGLE = 2.39996;
    // Stepping off the surface keeps it from shadowing itself.
    vec3 lifted = point + (normal * BLUR + to_sun.xyz * 1.5) * shadow_texel;
    vec3 seen = (sun_camera * vec4(lifted, 1.0)).xyz;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float reached = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        float angle = float(i) * GOLDEN_ANGLE;
        vec2 step = vec2(cos(angle), sin(angle)) * BLUR * sqrt((float(i) + 0.5) / float(SAMPLES));
        reached += texture(shadow_map, seen * 0.5 + 0.5 + vec3(step * texel, 0.0));
    }
    float beyond_map = smoothstep(0.92, 0.99, max(abs(seen.x), abs(seen.y)));
    return mix(reached / float(SAMPLES), 1.0, beyond_map);
}
