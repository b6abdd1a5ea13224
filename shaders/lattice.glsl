// Reading a map. Its layers are three of colour, or one that goes through `scale`; then height.
uniform sampler2DArray later;
uniform sampler2D scale;
uniform bool scaled;
uniform vec3 board;
uniform vec2 statures;  // the lowest and the tallest creature, in squares

// A square's colour, and its height as a share of the tallest.
vec4 square_of(sampler2DArray map, ivec2 at) {
    float amount = texelFetch(map, ivec3(at, 3), 0).r;
    vec3 coat = vec3(texelFetch(map, ivec3(at, 0), 0).r);
    if (scaled) {
        coat = texelFetch(scale, ivec2(coat.r * 255.0 + 0.5, 0), 0).rgb;
    } else {
        coat.gb = vec2(texelFetch(map, ivec3(at, 1), 0).r, texelFetch(map, ivec3(at, 2), 0).r);
    }
    return amount > 0.0 ? vec4(coat, mix(statures.x / statures.y, 1.0, amount)) : vec4(board, 0.0);
}
