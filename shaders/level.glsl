// Flat, dry ground. hills.glsl stands in for this in a field that has a Land.
float ground(vec2 place) {
    return 0.0;
}

float dryness(vec2 place) {
    return 1.0;
}

vec4 lying(vec2 place) {
    return camera * vec4(place.x, 0.0, place.y, 1.0);
}
