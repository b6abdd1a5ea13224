#version 330 core
// One triangle that covers the window.

out vec2 across;  // from 0 to 1, starting at the bottom left

void main() {
    across = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(across * 2.0 - 1.0, 0.0, 1.0);
}
