// A tree shrinks away as the camera nears it, rather than block the view.
// `foot` is where it stands, then the clearance that it gives; the ground and fence give none.
vec3 clear_of_camera(vec3 position, vec3 foot) {
    vec3 base = vec3(foot.x, ground(foot.xy), foot.y);
    float near = distance(eye.xyz, base) / max(foot.z, 1e-6);
    return mix(base, position, smoothstep(0.8, 1.1, near));
}
