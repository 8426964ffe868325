// One judgement of a spot rule: its points are made, tested and scored. It changes no state, and
// leaves a record of each point's fate, for `why` and the viewer.
//
// Every point gets the checks that take no effort, with straight lines standing in for its walks.
// Then, best first, each gets the dear ones, until
// it fails, cannot win any longer, or the budget is spent.
#pragma once

#include "features/spots/rule.h"
#include "sim/state/ground.h"

enum { SPOT_MAX_CLAIMS = 64, SPOT_MAX_DEPTH = 3 };

typedef enum {
    FATE_UNJUDGED, // the budget ran out first
    FATE_PASSED,
    FATE_BEATEN, // before its dear checks; its score is the most that it could have had
    FATE_FAILED, // the test at `check`
    FATE_CLAIMED,
    FATE_AVOIDED,
    FATE_CUT_OFF, // on other floor
    FATES
} SpotFate;

typedef struct {
    Vec3 at;
    float score;
    float facing_deg; // of a place or a cover point
    uint32_t cover;   // 1 + the index of the cover point that it is, or 0
    uint8_t fate, check;
} SpotPoint;

// What a caller brings to a judgement. Give point_none() for a point that it lacks.
typedef struct {
    Vec3 threat;   // for `spot.threat`
    float range_m; // for `spot.range`
    Vec3 held;     // its choice so far, which a rival must beat by the rule's `keep`
    const Vec3 *avoided;
    uint32_t avoided_count;
    uint32_t avoided_cover; // 1 + the index of a cover point, or 0
} SpotQuestion;

typedef struct SpotJudgement {
    Beliefs *self;
    const SpotRule *rule;
    SpotQuestion question;
    const SpotPoint *it;   // the point being checked
    const SpotPoint *held; // the question's, if it is still among the points
    const SpotPoint *winner;
    uint32_t count, claim_count, depth;
    PathMemo memo; // its `steps` are those of the whole judgement
    Vec3 claims[SPOT_MAX_CLAIMS];
    SpotPoint points[SPOT_MAX_POINTS];
} SpotJudgement;

// Returns the winner, which is in `judgement`; NULL if no point passes.
const SpotPoint *spot_judge(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule,
                            SpotQuestion question);
// Whether a point that was chosen a moment ago still passes the tests that need no path.
bool spot_still_passes(Beliefs *self, const SpotRule *rule, const SpotPoint *point);
// What one check gives for one of a finished judgement's points.
float spot_term(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check);
