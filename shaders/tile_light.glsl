// What tiles and the flat map share, so that one passes into the other unseen.
uniform float square;  // in field units
uniform float focal;  // pixels for a length of 1 at a distance of 1

// Less tinted and less bright than the light on the land, since here colours are data.
vec3 tile_light(vec3 normal) {
    vec3 light = skylight(normal) + direct_light(normal);
    return 0.93 * mix(light, vec3(light.g), 0.6);
}

// A bevel round a face, bright toward the sun. It fades before it is too fine to draw.
float bevel(vec2 within, float pixels) {
    vec2 off = within - 0.5;
    vec2 rim = clamp((abs(off) - 0.43) * pixels * 0.7 + 0.5, 0.0, 1.0);
    vec2 turn = rim * (vec2(-0.12, 0.12) * sign(off) - 0.07);
    return 1.0 + (turn.x + turn.y) * clamp(pixels / 16.0 - 0.3, 0.0, 1.0);
}
