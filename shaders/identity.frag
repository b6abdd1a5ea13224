#version 330 core
// For picking: the animal's id plus one, a byte in each channel.

flat in uint identity;
out vec4 pixel;

void main() {
    pixel = vec4((uvec4(identity + 1u) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}
