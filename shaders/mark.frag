#version 330 core
// A soft blob, a ring, a dashed line or a piece of a trail, cut off at the fence.
#include "stage"

in vec2 within;
in vec2 on_field;
flat in vec4 form;  // half length, half width, thickness of line, shape
flat in vec4 colour;
out vec4 pixel;

const float BLOB = 0.0, RING = 1.0, STREAK = 3.0;
const float PIECES = 10.0;  // in a trail

void main() {
    float blob = 1.0 - smoothstep(0.35, 1.0, length(within / form.xy));

    float off_line = form.w == RING ? length(within) - form.x : within.y;
    float a_pixel = max(fwidth(off_line), 1e-7);
    float half_line = max(form.z, 1.3 * a_pixel) / 2.0;
    float line = clamp((half_line - abs(off_line)) / a_pixel + 0.5, 0.0, 1.0);
    // Counted from the target's end, so that the dashes keep still as the animal nears it.
    float dash = step(fract((form.x - within.x) / max(5.0 * form.z, 1e-7)), 0.6) * step(abs(within.x), form.x);

    // A trail narrows and fades along each piece. Its freshness comes in place of a thickness.
    float fresh = max(form.z + (within.x / form.x - 1.0) * 0.5 / PIECES, 0.0);
    float streak = fresh * (1.0 - smoothstep(0.2, 1.0, abs(within.y) / (form.y * (0.4 + 0.6 * fresh))));

    float cover = form.w == BLOB ? blob : form.w == RING ? line : form.w == STREAK ? streak : line * dash;
    vec2 inside = step(vec2(0.0), on_field) * step(on_field, field);
    pixel = vec4(colour.rgb, colour.a * cover * inside.x * inside.y);
}
