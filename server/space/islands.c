#include "space/islands.h"

#include "base/assert.h"

void islands_index(Islands *islands, uint32_t count) {
    islands->count = count;
    for (int way = 0; way < 2; way++) {
        uint32_t *first = LIST_RESERVE(islands->first[way], count + 1);
        uint32_t *next = LIST_RESERVE(islands->next[way], islands->crossings.count + 1);
        memset(first, 0, count * sizeof *first);
        for (uint32_t i = 0; i < islands->crossings.count; i++) {
            uint32_t island = islands->crossings.items[i].islands[way];
            ASSERT(island < count);
            next[i] = first[island];
            first[island] = i + 1;
        }
    }
}

void islands_free(Islands *islands) {
    LIST_FREE(islands->crossings);
    for (int way = 0; way < 2; way++) {
        LIST_FREE(islands->first[way]);
        LIST_FREE(islands->next[way]);
    }
}

uint32_t islands_survey(const Islands *islands, const Agility *agility, uint32_t start,
                        IslandSurvey *survey) {
    ASSERT(start < islands->count);
    uint8_t *flags = LIST_RESERVE(survey->flags, islands->count);
    uint32_t *waiting = LIST_RESERVE(survey->waiting, islands->count), tried = 0;
    memset(flags, 0, islands->count);
    for (int way = 0; way < 2; way++) {
        uint8_t flag = way ? ISLAND_LEADS_BACK : ISLAND_REACHED;
        flags[waiting[0] = start] |= flag;
        for (size_t count = 1; count;) {
            for (uint32_t at = islands->first[way].items[waiting[--count]]; at;
                 at = islands->next[way].items[at - 1], tried++) {
                const Crossing *crossing = &islands->crossings.items[at - 1];
                uint32_t other = crossing->islands[!way];
                if (!(flags[other] & flag) && link_permits(agility, &crossing->hop))
                    flags[waiting[count++] = other] |= flag;
            }
        }
    }
    return tried / 32;
}

void islands_survey_free(IslandSurvey *survey) {
    LIST_FREE(survey->flags);
    LIST_FREE(survey->waiting);
}
