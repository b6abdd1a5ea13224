#version 330 core
// Poses an animal. Lengths are in its radii: x forward, y up, z to its side.
#include "stage"
#include "terrain"

in vec3 vertex;
in vec4 paint;    // a colour, and how much of the coat shows in its place
in vec4 hinge;    // its joint, and its bone
#ifdef MORPH
in vec4 rigging;  // its weight; then, like the next two, what it is in the second model: vertex,
in vec4 paint_to;
in vec4 hinge_to;  // and joint and weight
#else
in float rigging;
#endif

in uint id;
in vec4 place;   // x, y, heading, radius
in vec4 motion;  // phase, gait, chase, stride
in vec4 manner;  // feed, pounce, legs, ears
in vec4 coat;    // colour, presence
in vec4 fate;    // fallen, veil, form, bound
// How each foot is held from its place in the gait: forward, up, aside, and a twist.
in vec4 fore_left, fore_right, hind_left, hind_right;

// The model's own numbers: evo3d/render/models.py says what each is.
struct Model {
    vec3 centre, neck;
    float leg_growth, stance, beats, rise, rock, flex, flop, stretch, stoop;
    vec2 kick, toe;               // fore, hind
    vec4 landings;                // fore left, fore right, hind left, hind right
    vec4 fore_swing, hind_swing;  // lift, lag, curl, bend
};
uniform Model first, second;
uniform float casting;  // 1 in the shadow map, where a veiled animal shrinks

#ifdef MORPH
#define BLEND(one, other, share) mix(one, other, share)
#else
#define BLEND(one, other, share) (one)
#endif
#define BODY(name) BLEND(first.name, second.name, form)
#define GAIT(name) BLEND(first.name, second.name, pacing)

out vec3 point;
out vec3 offset;  // from the animal's place: small numbers, so that normals stay exact far out
flat out vec3 colour;
flat out float solid;
flat out uint identity;

const float PI = 3.14159265;
const int HEAD = 1, EAR = 2, EYE = 3, TAIL = 4, FORELEG = 5, HINDLEG = 6;
const float LEAP = 0.7;  // the share of a pounce spent in the air

const float BOUND_STRIDE = 0.7, BOUND_GAIT = 0.55;  // as in evo3d/render/bodies.py

// A positive angle lifts what is ahead of the pivot.
vec3 pitched(vec3 p, vec3 pivot, float angle) {
    float c = cos(angle), s = sin(angle);
    vec2 arm = p.xy - pivot.xy;
    return vec3(pivot.xy + vec2(arm.x * c - arm.y * s, arm.x * s + arm.y * c), p.z);
}

// How high the body is, from 0 to 1; then its pitch, and the swing of its ears and of its tail.
vec4 waves(float beats, float phase) {
    float beat = 2.0 * PI * beats * phase;
    return vec4(0.5 - 0.5 * cos(beat), sin(beat), sin(beat - 0.6), sin(beat - 1.0));
}

void main() {
#ifdef MORPH
    float form = fate.z, bound = fate.w, pacing = form * (1.0 - BOUND_GAIT * bound);
#else
    const float form = 0.0, bound = 0.0;
#endif
    vec3 position = BLEND(vertex, rigging.yzw, form), joint = BLEND(hinge.xyz, hinge_to.xyz, form);
    int bone = int(hinge.w);
#ifdef MORPH
    float weight = mix(rigging.x, hinge_to.w, form);
#else
    float weight = rigging;
#endif
    vec3 centre = BODY(centre), neck = BODY(neck);
    vec2 kick = BODY(kick) + vec2(0.12, -0.12 * form) * bound, toe = BODY(toe);
    vec4 landings = GAIT(landings);
    // A bound is long and low, and its feet are down for less of it.
    float stance = BODY(stance) / (1.0 + BOUND_STRIDE * bound), flop = BODY(flop) * (1.0 - 0.7 * bound);
    float rise = GAIT(rise) * (1.0 - 0.35 * bound), rock = GAIT(rock) * (1.0 - 0.4 * bound);
    float flex = GAIT(flex) * (1.0 + 0.8 * bound * (1.0 - 1.5 * form));
    float phase = motion.x, stride = motion.w, feed = manner.x, pounce = manner.y;

    float leap = min(pounce / LEAP, 1.0);
    float air = sin(PI * leap);
    float landed = sin(PI * clamp((pounce - 0.5) * 2.0, 0.0, 1.0));
    float gait = motion.y * (1.0 - smoothstep(0.0, 0.5, air));
    float chase = max(motion.z * BODY(stretch), bound) * (1.0 - air);
    vec4 wave = BLEND(waves(first.beats, phase), waves(second.beats, phase), pacing * pacing);
    float up = wave.x, stoop = BODY(stoop) * feed;
    float bounce = gait * (1.0 - 0.6 * feed);

    // The head, ears and tail move against the body.
    vec3 p = position;
    if (bone == EAR) {
        p = joint + (p - joint) * mix(vec3(1.0), vec3(manner.w), vec3(0.2, 0.42, 0.2));
        float back = 0.3 * chase + 0.45 * feed + 0.75 * bound * (1.0 - form);
        p = pitched(p, joint, flop * gait * (0.6 + wave.z) + back);
    }
    if (bone == EYE) p.y = mix(p.y, joint.y, 0.88 * min(2.0 * fate.x, 1.0));
    if (bone == HEAD || bone == EAR || bone == EYE) {
        float nod = -0.6 * rock * bounce * wave.y - 0.55 * feed - 0.08 * stoop - 0.5 * landed;
        vec3 lowered = vec3(0.06, -0.1, 0.0) * chase + vec3(0.02, -0.07 - 0.13 * stoop, 0.0) * feed;
        p = mix(p, pitched(p, neck, nod) + lowered, weight);
    }
    if (bone == TAIL) {
        p = pitched(p, joint, weight * (flop * gait * wave.w - 0.14 * chase - 0.3 * air));
        p.z += (joint.x - p.x) * 0.1 * gait * (1.0 - chase) * sin(2.0 * PI * phase) * weight;
    }

    // The body carries everything.
    p.x = centre.x + (p.x - centre.x) * (1.0 + flex * bounce * (up - 0.3) + 0.06 * chase);
    float dive = 0.75 * air * (1.0 - 2.2 * leap) - 0.2 * landed;
    p = pitched(p, centre, rock * bounce * wave.y - 0.2 * feed + dive);
    p.y += BODY(leg_growth) * (manner.z - 1.0) + rise * bounce * up * sqrt(up) - 0.05 * chase + 0.3 * air;

    // A leg runs from the body to a foot that answers to the ground.
    if (bone >= FORELEG) {
        bool front = bone == FORELEG;
        vec4 swing = front ? BODY(fore_swing) : BODY(hind_swing);
        swing.xy = mix(swing.xy, vec2(min(swing.x, 0.17), 1.0), 0.7 * bound);
        vec2 lands = front ? landings.xy : landings.zw;
        float since = fract(phase - (joint.z < 0.0 ? lands.x : lands.y));
        float swung = max(since - stance, 0.0) / (1.0 - stance);
        // A planted foot goes back exactly as fast as the animal goes forward.
        float travel = min(since / stance, 1.0) - smoothstep(0.0, 1.0, pow(swung + 1e-6, swing.y));
        float lifted = gait * sin(PI * swung);
        float raised = max(bounce * sin(PI * swung), 0.0);
        // The toes drop only once there is room under them.
        float curl = swing.z * raised * sqrt(raised + 1e-9) * (1.0 - swung * swung);
        vec4 held = front ? (joint.z < 0.0 ? fore_left : fore_right)
                          : (joint.z < 0.0 ? hind_left : hind_right);
        // A foot rolls off its toes: the heel rises, and the foot trails before it comes forward.
        vec3 foot = pitched(position, joint, -curl);
        foot = joint + turned(foot - joint, held.w) + held.xyz;
        foot.x += gait * stride * stance * (0.5 - travel) + (front ? 0.1 : -0.1) * chase * lifted;
        foot.x += (front ? kick.x : kick.y) * raised * raised;
        foot.y += max(swing.x * raised, (front ? toe.x : toe.y) * sin(curl) + 0.2 * swing.x * raised);
        vec3 flung = p + vec3(front ? 0.16 : -0.16, 0.04, 0.0) * air;
        // In a pounce the feet leave the ground before they go anywhere.
        foot.y += 0.3 * air;
        flung.y = max(flung.y, position.y + 0.1 * air);
        foot = mix(foot, p, fate.x);
        p = mix(p, mix(foot, flung, smoothstep(0.0, 0.4, air)), weight);
        p.x += swing.w * lifted * sin(PI * weight);
    }
    // The dead roll onto their side.
    float fallen = smoothstep(0.0, 1.0, fate.x), roll = 1.4 * fallen;
    vec2 arm = vec2(p.y - centre.y, p.z);
    p.y = centre.y * (1.0 - 0.45 * fallen) + arm.x * cos(roll) - arm.y * sin(roll);
    p.z = arm.x * sin(roll) + arm.y * cos(roll);
    p.y = max(p.y, 0.0);

    solid = 1.0 - fate.y;
    float presence = coat.a * (2.0 - coat.a) * (1.0 - casting * fate.y);
    offset = turned(p, place.z) * place.w * presence;
    point = vec3(place.x, 0.0, place.y) + offset;
    // The body leans with the slope, so that every foot meets the ground.
    point.y += ground(point.xz);
    colour = BLEND(mix(paint.rgb, coat.rgb, paint.a), mix(paint_to.rgb, coat.rgb, paint_to.a),
                   smoothstep(0.25, 0.9, form));
    identity = id;
    gl_Position = camera * vec4(point, 1.0);
}
