#version 330 core
// Copies the finished habitat to the window, blurring along each edge and never across it.

uniform sampler2D picture;

in vec2 across;
out vec4 pixel;

const vec3 BRIGHTNESS = vec3(0.5, 0.3, 0.2);  // little green, so that coats stand out from grass
const float FAINT = 0.02;  // an edge weaker than this is left alone
const float REACH = 0.85;  // texels along an edge

void main() {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    // A sample on a corner is the mean of four texels. The four pixels that are shaded together
    // each take their outer corner, so one sample each shows the slope over sixteen texels.
    vec2 outward = fract(floor(gl_FragCoord.xy) * 0.5) * 2.0 - 0.5;
    float around = dot(textureLod(picture, across + outward * texel, 0.0).rgb, BRIGHTNESS);
    vec2 slope = vec2(dFdx(around), dFdy(around));
    vec2 along = vec2(-slope.y, slope.x) / max(length(slope), FAINT);
    // On a slanting edge the steps are short, and so is the blur.
    along *= texel * REACH * (1.0 - abs(along.x * along.y));
    pixel = 0.5 * (textureLod(picture, across + along, 0.0) + textureLod(picture, across - along, 0.0));
}
