#include "features/detail/detail.h"
#include "mind/trace.h"
#include "sim/feature.h"

// Seen from above; at least the last band's distance if there is none so near.
static float nearest_focus_m(const Self *self, const Detail *detail) {
    float range_m = detail->bands[detail->band_count - 1].beyond_m, least = SIM_FAR * SIM_FAR;
    POINTS_EACH(point, &self->world->foci, self->pose->at, range_m) {
        Vec2 offset = vec3_toward(self->pose->at, point->at);
        least = maths_min(least, vec2_dot(offset, offset));
    }
    return sqrtf(least);
}

// NULL for full detail.
static const DetailBand *detail_band(const Self *self) {
    const Detail *detail = detail_of(self->defs);
    if (!detail || detail->exempt[self->kind->index])
        return NULL;
    float distance_m = nearest_focus_m(self, detail);
    const DetailBand *band = NULL;
    for (uint32_t i = 0; i < detail->band_count && distance_m > detail->bands[i].beyond_m; i++)
        band = &detail->bands[i];
    return band;
}

uint32_t detail_slower(const Self *self) {
    const DetailBand *band = detail_band(self);
    return band ? (uint32_t)band->slower : 1;
}

static void explain(Self *self) {
    const DetailBand *band = self_alive(self) ? detail_band(self) : NULL;
    if (band && self->pace->slower)
        trace_line(&self->mind, 0, TRACE_NOTE, band->where,
                   "No player is within %g m, so it senses and thinks %d times less often",
                   band->beyond_m, band->slower);
}

extern const LoadSection detail_section;

const Feature detail_feature = {.name = "detail", .keys = &detail_section, .explain = explain};
