#include "soak/hot_spots.h"

enum { MOST_PLACES = 1000 };

int hot_spots_read(const Doc *place, Vec3 *at) {
    if (!doc_is(place, DOC_LIST) || place->count < 2)
        return 0;
    float numbers[3];
    for (uint32_t i = 0; i < 3; i++)
        numbers[i] = maths_clamp((float)doc_number(doc_at(place, i), 0), -1e9f, 1e9f);
    *at = (Vec3){numbers[0], numbers[1], numbers[2]};
    return (int)fmin(fmax(doc_number(doc_at(place, 3), 1), 0), 1e6);
}

// Counts them at a place within the list's reach, which is its `number`. Storeys stay apart.
static bool join(Doc *places, Vec3 at, int count) {
    float reach_m = (float)places->number;
    for (Doc *place = places->first; reach_m > 0 && place; place = place->next) {
        Vec3 other = {0};
        hot_spots_read(place, &other);
        if (vec2_length(vec3_toward(at, other)) > reach_m ||
            fabsf(at.z - other.z) > maths_max(1, reach_m / 64))
            continue;
        if (place->count == 3)
            doc_add_int(place, NULL, 1);
        place->last->number += count;
        return true;
    }
    return false;
}

static void thin(Doc *places) {
    Doc *rest = places->first;
    places->first = places->last = NULL;
    places->count = 0;
    places->number = places->number > 0 ? 1.5 * places->number : 0.25;
    for (Doc *place; (place = rest);) {
        rest = place->next;
        place->next = NULL;
        Vec3 at = {0};
        int count = hot_spots_read(place, &at);
        if (!join(places, at, count))
            doc_add(places, NULL, place);
    }
}

void hot_spots_add(Doc *places, Vec3 at) {
    if (!join(places, at, 1))
        doc_add_point(places, NULL, at);
    while (places->count > MOST_PLACES)
        thin(places);
}
