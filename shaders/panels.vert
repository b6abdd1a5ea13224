#version 330 core
// Flat triangles: the panels, and the 2D view.

uniform vec2 window;  // its size in points

in vec2 position;  // points from the top left
in vec2 uv;
in vec4 colour;

out vec2 texel;
out vec4 tint;

void main() {
    texel = uv;
    tint = colour;
    gl_Position = vec4((position / window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
