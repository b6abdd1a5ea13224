#version 330 core
// An animal or a plant of a crowd: a row of DOT or SPRIG in evo3d/render/survey.py.
#include "stage"
#include "terrain"
#include "thinning"

#ifdef PLANTS
in vec4 sprig;  // x, y, how much of it is left, luck
uniform vec3 leaf;
#else
in uint id;
in vec4 way;     // where it is, and where it was
in vec2 traits;  // radius, luck
in vec4 coat;
uniform float progress;
uniform uvec2 subjects;  // these have bodies wherever they are
#endif
uniform vec3 posed;  // and so do all in this circle: x, y, radius
uniform float width;

flat out vec3 colour;
flat out vec2 look;  // opacity, and how much of a shape it has
flat out uint identity;

const float WIDEST = 24.0, FAINTEST = 0.7;

void main() {
#ifdef PLANTS
    vec2 place = sprig.xy;
    float size = width * sqrt(sprig.z), luck = sprig.w;
    bool hidden = distance(place, posed.xy) < posed.z;
    colour = leaf * (shade.rgb + sun.rgb);
    identity = 0u;
#else
    vec2 place = mix(way.zw, way.xy, progress);
    float size = width * traits.x, luck = traits.y;
    bool hidden = distance(way.xy, posed.xy) < posed.z || id == subjects.x || id == subjects.y;
    colour = coat.rgb * (shade.rgb + 0.7 * sun.rgb);
    identity = id;
#endif
    float depth = (camera * vec4(place.x, 0.0, place.y, 1.0)).w;
    float points = size * focal / depth, drawn = share_drawn(depth);
    // Each fades in as its turn comes, so that zooming makes nothing blink.
    float arrived = clamp(4.0 * (1.0 - luck / drawn), 0.0, 1.0);
    look = vec2(max(arrived, drawn - 1.0), smoothstep(2.0, 4.0, points * pixel_ratio));
    look.x = min(look.x, 1.0) * clamp(points, FAINTEST, 1.0);
    gl_PointSize = max(clamp(points, 1.0, WIDEST) * pixel_ratio, 1.0);
    gl_Position = lying(place) + camera * vec4(0.0, 0.4 * size, 0.0, 0.0);
    if (hidden || luck >= drawn || depth < eye.w) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
