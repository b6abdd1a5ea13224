// From afar only a share of a crowd is drawn as dots, and a wash on the ground stands for the rest.
uniform float share;  // where a field unit is one point long, seen from above
uniform float focal;  // points for a length of 1 at a distance of 1

float share_drawn(float depth) {
    float scale = focal / depth;
    return share * scale * scale * clamp(eye.y / depth, 0.25, 1.0);
}
