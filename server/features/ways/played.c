#include "features/ways/played.h"

#include "base/text.h"

// One marker in a cupboard must not outweigh the rest of the level.
#define LEAST_SHARE 0.05f
#define PLAYER_VOTES 1e6f

typedef struct {
    float floor_m2, votes;
    Vec3 at;
} Tally;

typedef struct {
    const Level *level;
    LIST(Tally) islands;
} Poll;

static Tally *tally_at(Poll *poll, Vec3 at) {
    uint32_t island = level_island(poll->level, at);
    while (poll->islands.count <= island)
        LIST_PUSH(poll->islands, (Tally){0});
    poll->islands.items[island].at = at;
    return &poll->islands.items[island];
}

static bool is_player(const Defs *defs, const Kind *kind) {
    for (uint32_t i = 0; i < kind->aspect_count; i++)
        if (text_same(defs_text(defs, kind->aspects[i]), "player"))
            return true;
    return false;
}

static bool is_start(const Defs *defs, Name name) {
    const char *text = name ? defs_text(defs, name) : "";
    return text_same(text, "start") || text_same(text, "player_start") || text_same(text, "player");
}

void played_choose(WorldLoad *load) {
    const Defs *defs = load->defs;
    Poll poll = {defs->level};
    for (size_t i = 0; i < defs->spawns.count; i++) {
        const Spawn *spawn = &defs->spawns.items[i];
        if (spawn->birth.kind && !spawn->in_area)
            tally_at(&poll, spawn->birth.at)->votes +=
                is_player(defs, spawn->birth.kind) ? PLAYER_VOTES : 1;
    }
    for (size_t i = 0; i < defs->places.count; i++) {
        const Place *place = &defs->places.items[i];
        tally_at(&poll, place->at)->votes +=
            is_start(defs, place->type) || is_start(defs, place->name) ? PLAYER_VOTES : 1;
    }
    for (size_t i = 0; i < defs->routes.count; i++)
        tally_at(&poll, defs->routes.items[i].points[0])->votes +=
            (float)defs->routes.items[i].count;
    float largest_m2 = 0, most = 0;
    for (uint32_t i = 0; poll.islands.count && i < level_area_count(defs->level); i++) {
        const LevelArea *area = level_area(defs->level, i);
        largest_m2 =
            maths_max(largest_m2, tally_at(&poll, area->centre)->floor_m2 += area->floor_m2);
    }
    uint32_t own_choice = level_main_island(defs->level);
    for (uint32_t island = 1; island < poll.islands.count; island++) {
        const Tally *tally = &poll.islands.items[island];
        // The level's own choice is worth a marker and a half, so that one sniper does not win a
        // roof.
        float votes = tally->votes + (island == own_choice ? 1.5f : 0);
        if (votes > most && (tally->floor_m2 >= LEAST_SHARE * largest_m2 || island == own_choice ||
                             tally->votes >= PLAYER_VOTES)) {
            most = votes;
            level_set_main_island(defs->level, tally->at);
        }
    }
    LIST_FREE(poll.islands);
}
