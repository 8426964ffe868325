// Choosing a job. This file sees no World, and so no position: equal briefings give equal jobs.
#include "base/assert.h"
#include "features/director/director.h"

const char *const job_causes[JOB_CAUSES] = {
    "making its rounds",       "closing in on a player",    "a player has been calm for too long",
    "a player has stayed put", "giving the players a rest", "a client asked",
};

static bool is_listed(const Nearby *nearby, uint32_t area) {
    for (uint32_t i = 0; i < nearby->count; i++)
        if (nearby->areas[i] == area)
            return true;
    return false;
}

void director_nearby(const Level *level, uint32_t area, int32_t rings, Nearby *nearby) {
    ASSERT(area < level_area_count(level));
    nearby->areas[0] = area;
    nearby->rings[0] = 0;
    nearby->count = 1;
    for (uint32_t next = 0; next < nearby->count && nearby->rings[next] < rings; next++) {
        const LevelArea *from = level_area(level, nearby->areas[next]);
        for (uint32_t i = 0; i < from->neighbour_count && nearby->count < DIRECTOR_MAX_NEARBY;
             i++) {
            if (is_listed(nearby, from->neighbours[i]))
                continue;
            nearby->areas[nearby->count] = from->neighbours[i];
            nearby->rings[nearby->count++] = (uint8_t)(nearby->rings[next] + 1);
        }
    }
}

// An area between two rings round `centre`, or as far out as the level goes. Large ones are
// likelier, and the one just done is unlikely.
static uint32_t pick_area(const Level *level, const Assignee *who, int32_t centre, int32_t inner,
                          int32_t outer, Random *random) {
    Nearby nearby;
    director_nearby(level, (uint32_t)centre, outer, &nearby);
    int32_t farthest = nearby.rings[nearby.count - 1];
    inner = inner < farthest ? inner : farthest;
    float weights[DIRECTOR_MAX_NEARBY], total = 0;
    for (uint32_t i = 0; i < nearby.count; i++) {
        float weight = maths_clamp(level_area(level, nearby.areas[i])->floor_m2, 1, 60);
        weight *= (int32_t)nearby.areas[i] == who->last_area ? 0.01f : 1;
        total += weights[i] = nearby.rings[i] >= inner ? weight : 0;
    }
    float roll = random_unit(random) * total;
    for (uint32_t i = 0; i < nearby.count; i++)
        if ((roll -= weights[i]) < 0)
            return nearby.areas[i];
    return nearby.areas[nearby.count - 1];
}

DirectorJob director_choose_job(const Level *level, const Pacing *pacing, const Assignee *who,
                                const Briefing *briefing, Random *random) {
    int32_t player = briefing->area, own = who->area < 0 ? 0 : who->area;
    int32_t rings = briefing->zone_rings;
    if (who->back) {
        bool ambush = random_unit(random) < pacing->ambush && briefing->meter < 0.7f;
        int32_t centre = player < 0 ? own : player;
        if (ambush)
            return (DirectorJob){TASK_AMBUSH, pick_area(level, who, centre, 0, 1, random), 1,
                                 JOB_REST};
        return (DirectorJob){TASK_ROAM, pick_area(level, who, centre, 3, 5, random), 1, JOB_REST};
    }
    // The others close in only while no stalker does.
    if (player < 0 || (!who->stalks && (!who->lull || briefing->meter > 0.5f)))
        return (DirectorJob){TASK_SWEEP, pick_area(level, who, own, 1, 2, random), 1, JOB_ROUNDS};
    if (!who->stalks)
        return (DirectorJob){TASK_SWEEP, pick_area(level, who, player, 0, 2, random), 1,
                             JOB_CLOSE_IN};
    if (rings >= 0)
        return (DirectorJob){TASK_INVESTIGATE, pick_area(level, who, player, rings, rings, random),
                             3, JOB_ZONE};
    if (briefing->calm_s >= pacing->lull_s)
        return (DirectorJob){TASK_INVESTIGATE, (uint32_t)player, 2, JOB_LULL};
    // The fuller the meter, the more room a player is given, and a newcomer most of all.
    int32_t inner = briefing->newcomer ? 2 : briefing->meter < 0.4f ? 0 : 1;
    return (DirectorJob){TASK_SWEEP, pick_area(level, who, player, inner, inner + 1, random), 1,
                         JOB_CLOSE_IN};
}
