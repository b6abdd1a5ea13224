#version 330 core
// Poses an animal. Lengths are in its radii: x forward, y up, z to its side.
#include "stage"

in vec3 position;
in vec4 paint;    // a colour, and how much of the coat shows in its place
in vec3 joint;
in vec2 rigging;  // bone, weight

in uint id;
in vec4 place;   // x, y, heading, radius
in vec4 motion;  // phase, gait, chase, stride
in vec4 manner;  // feed, pounce, legs, ears
in vec4 coat;    // colour, presence
in vec2 fate;    // fallen, veil
// How each foot is held from its place in the gait: forward, up, aside, and a twist.
in vec4 fore_left, fore_right, hind_left, hind_right;

// The model's own numbers: evo3d/render/models.py says what each is.
uniform vec3 centre, neck;
uniform float leg_growth, stance, beats, rise, rock, flex, flop, stretch;
uniform float casting;                // 1 in the shadow map, where a veiled animal shrinks
uniform vec2 kick, toe;               // fore, hind
uniform vec4 landings;                // fore left, fore right, hind left, hind right
uniform vec4 fore_swing, hind_swing;  // lift, lag, curl, bend

out vec3 point;
out vec3 offset;  // from the animal's place: small numbers, so that normals stay exact far out
flat out vec3 colour;
flat out float solid;
flat out uint identity;

const float PI = 3.14159265;
const int HEAD = 1, EAR = 2, EYE = 3, TAIL = 4, FORELEG = 5, HINDLEG = 6;
const float LEAP = 0.7;  // the share of a pounce spent in the air

// A positive angle lifts what is ahead of the pivot.
vec3 pitched(vec3 p, vec3 pivot, float angle) {
    float c = cos(angle), s = sin(angle);
    vec2 arm = p.xy - pivot.xy;
    return vec3(pivot.xy + vec2(arm.x * c - arm.y * s, arm.x * s + arm.y * c), p.z);
}

void main() {
    int bone = int(rigging.x);
    float weight = rigging.y;
    float phase = motion.x, stride = motion.w, feed = manner.x, pounce = manner.y;

    float leap = min(pounce / LEAP, 1.0);
    float air = sin(PI * leap);
    float landed = sin(PI * clamp((pounce - 0.5) * 2.0, 0.0, 1.0));
    float gait = motion.y * (1.0 - smoothstep(0.0, 0.5, air));
    float chase = motion.z * stretch * (1.0 - air);
    float beat = 2.0 * PI * beats * phase;
    float up = 0.5 - 0.5 * cos(beat);
    float bounce = gait * (1.0 - 0.6 * feed);

    // The head, ears and tail move against the body.
    vec3 p = position;
    if (bone == EAR) {
        p = joint + (p - joint) * mix(vec3(1.0), vec3(manner.w), vec3(0.2, 0.42, 0.2));
        p = pitched(p, joint, flop * gait * (0.6 + sin(beat - 0.6)) + 0.3 * chase + 0.45 * feed);
    }
    if (bone == EYE) p.y = mix(p.y, joint.y, 0.88 * min(2.0 * fate.x, 1.0));
    if (bone == HEAD || bone == EAR || bone == EYE) {
        float nod = -0.6 * rock * bounce * sin(beat) - 0.55 * feed - 0.5 * landed;
        vec3 lowered = vec3(0.06, -0.1, 0.0) * chase + vec3(0.02, -0.07, 0.0) * feed;
        p = mix(p, pitched(p, neck, nod) + lowered, weight);
    }
    if (bone == TAIL) {
        p = pitched(p, joint, weight * (flop * gait * sin(beat - 1.0) - 0.14 * chase - 0.3 * air));
        p.z += (joint.x - p.x) * 0.1 * gait * (1.0 - chase) * sin(2.0 * PI * phase) * weight;
    }

    // The body carries everything.
    p.x = centre.x + (p.x - centre.x) * (1.0 + flex * bounce * (up - 0.3) + 0.06 * chase);
    float dive = 0.75 * air * (1.0 - 2.2 * leap) - 0.2 * landed;
    p = pitched(p, centre, rock * bounce * sin(beat) - 0.2 * feed + dive);
    p.y += leg_growth * (manner.z - 1.0) + rise * bounce * up * sqrt(up) - 0.05 * chase + 0.3 * air;

    // A leg runs from the body to a foot that answers to the ground.
    if (bone >= FORELEG) {
        bool front = bone == FORELEG;
        vec4 swing = front ? fore_swing : hind_swing;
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
    colour = mix(paint.rgb, coat.rgb, paint.a);
    identity = id;
    gl_Position = camera * vec4(point, 1.0);
}
