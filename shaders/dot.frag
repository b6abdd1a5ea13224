#version 330 core
// One of a crowd. With pixels enough it is round, and darker below.

flat in vec3 colour;
flat in vec2 look;
out vec4 pixel;

void main() {
    vec2 off = (2.0 * gl_PointCoord - 1.0) * look.y;
    pixel = vec4(colour * (1.0 - 0.16 * look.y - 0.22 * off.y), look.x * min(3.5 - 3.0 * dot(off, off), 1.0));
}
