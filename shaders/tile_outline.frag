#version 330 core
// A square line, edged with dark so that it shows on any colour.
uniform vec3 ink;
uniform float line;  // as a share of half the side

in vec2 across;
out vec4 pixel;

void main() {
    float out_from_middle = max(abs(across.x), abs(across.y)), blur = fwidth(out_from_middle);
    float off = abs(out_from_middle - 1.0 + 0.75 * line);
    float bright = clamp((0.5 * line - off) / blur + 0.5, 0.0, 1.0);
    float dark = clamp((0.75 * line - off) / blur + 0.5, 0.0, 1.0);
    pixel = vec4(ink * mix(0.1, 1.0, bright), max(bright, 0.6 * dark));
}
