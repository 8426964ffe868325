// Whether a point is cover against a threat, and which is best. The weights are in a kind's wishes.
#include "features/cover/cover.h"
#include "features/weapons/weapons.h"

static const float TOO_CLOSE_M = 2.5f; // to the threat, for anything to be cover

static float eye_m(const Beliefs *self) {
    return self->kind->body.height_m * COMBAT_MUZZLE;
}

static bool sees(const Beliefs *self, Vec3 from, Vec3 to, float to_height_m) {
    return space_sight(self->space, vec3_raise(from, eye_m(self)), vec3_raise(to, to_height_m),
                       NULL);
}

bool cover_faces(const LevelCover *cover, Vec3 threat) {
    return vec2_dot(vec2_heading(cover->facing_deg), vec2_unit(vec3_toward(cover->at, threat))) >
           0.3f;
}

// The sight line is drawn from the cover, so that what stops it must be the cover itself.
bool cover_shelters(const Beliefs *self, const LevelCover *cover, Vec3 threat) {
    const BodyDef *body = &self->kind->body;
    Vec3 head = vec3_raise(cover->at, cover->low ? body->crouch_m : body->height_m);
    SpaceHit hit;
    return vec3_distance(cover->at, threat) > TOO_CLOSE_M && cover_faces(cover, threat) &&
           !space_sight(self->space, head, vec3_raise(threat, eye_m(self)), &hit) &&
           vec3_distance(head, hit.at) < 2.5f;
}

bool cover_can_fire(const Beliefs *self, const LevelCover *cover, Vec3 threat) {
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    Vec3 from = cover->low ? cover->at : cover->peek;
    return weapon && vec3_distance(from, threat) < weapon->range_m &&
           sees(self, from, threat, self->kind->body.height_m * COMBAT_CHEST);
}

bool cover_judge(SpotJudgement *judgement, Beliefs *self, Vec3 threat, Name wish) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    for (size_t i = 0; user && point_is_set(threat) && i < user->wishes.count; i++) {
        if (user->wishes.items[i].name != wish)
            continue;
        const CoverState *state = cover_state(self);
        bool spoiled = state->spoiled && self->mind.now < state->spoiled_until;
        spot_judge(judgement, self, &user->wishes.items[i],
                   (SpotQuestion){threat, user->range_m, point_none(),
                                  .avoided_cover = spoiled ? state->spoiled : 0});
        return true;
    }
    return false;
}

uint32_t cover_choose(Beliefs *self, Vec3 threat, Name wish) {
    const CoverDefs *defs = self->defs->features[FEATURE_cover];
    const CoverState *state = cover_state(self);
    if (state && ((wish == defs->near && state->good) || (wish == defs->firing && state->can_fire)))
        return state->point;
    SpotJudgement judgement;
    return cover_judge(&judgement, self, threat, wish) && judgement.winner ? judgement.winner->cover
                                                                           : 0;
}
