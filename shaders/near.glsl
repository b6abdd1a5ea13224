// 1 for a thing standing here, falling to 0 as it comes near enough to block a close view.
float solidity(vec2 place) {
    return smoothstep(0.82 * eye.w, eye.w, distance(eye.xyz, vec3(place.x, ground(place), place.y)));
}
