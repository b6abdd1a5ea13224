// With no shadow map, nothing is in another thing's shadow.
float sunlight(vec3 point, vec3 normal) {
    return 1.0;
}
