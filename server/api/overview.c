#include "api/overview.h"

#include "base/doc_pack.h"
#include "base/fetch.h"
#include "base/packer.h"
#include "space/points.h"

#include <string.h>

static const float CELL_M = 8;
enum { WORD_BITS = 64, BRIEF_BYTES = 16, FETCH_AHEAD = 6 };

typedef struct {
    OverviewPiece of[OVERVIEW_PARTS]; // the size of each is 0 until it is made
} Pieces;

// Numbered things, by place.
typedef struct {
    bool ready;
    Points points;
    LIST(uint64_t) marks; // a bit for each, all clear between searches
    LIST(uint32_t) found;
} Index;

// Each list is empty until something needs it.
struct Overview {
    const Scene *scene;
    uint32_t serial, count;
    Index agents, events;
    LIST(Pieces) pieces;
    Bytes packed;
    const char *sense; // the last that was packed, in this scene
    Bytes packed_sense;
    LIST(EventPlace) places;
    LIST(uint32_t)
    odd_events; // those that may concern a circle that holds neither them nor their agent
    LIST(size_t) event_starts; // in the bytes, and then their end
    Bytes event_bytes;
    EventBatch *batch;
};

Overview *overview_new(void) {
    return memory_new(1, sizeof(Overview));
}

static void index_free(Index *index) {
    points_free(&index->points);
    LIST_FREE(index->marks);
    LIST_FREE(index->found);
}

void overview_free(Overview *overview) {
    index_free(&overview->agents);
    index_free(&overview->events);
    LIST_FREE(overview->pieces);
    bytes_free(&overview->packed);
    bytes_free(&overview->packed_sense);
    LIST_FREE(overview->places);
    LIST_FREE(overview->odd_events);
    LIST_FREE(overview->event_starts);
    bytes_free(&overview->event_bytes);
    event_batch_release(overview->batch);
    free(overview);
}

// A damaged replay shows an empty scene under the last serial.
void overview_show(Overview *overview, const Scene *scene) {
    if (overview->serial != scene->serial || overview->count != scene->count) {
        overview->agents.ready = overview->events.ready = false;
        overview->places.count = overview->pieces.count = overview->packed.size =
            overview->event_starts.count = 0;
        overview->packed_sense.size = 0;
        event_batch_release(overview->batch);
        overview->batch = NULL;
    }
    overview->scene = scene;
    overview->serial = scene->serial;
    overview->count = scene->count;
}

// Ids are mostly consecutive, so the first guess is usually right.
const SceneAgent *overview_find(const Overview *overview, uint32_t id) {
    const SceneAgent *agents = overview->scene->agents;
    size_t low = 0, high = overview->count;
    if (!high || id < agents[0].id)
        return NULL;
    size_t at = id - agents[0].id < high ? id - agents[0].id : high / 2;
    for (; low < high; at = low + (high - low) / 2) {
        if (agents[at].id == id)
            return &agents[at];
        if (agents[at].id < id)
            low = at + 1;
        else
            high = at;
    }
    return NULL;
}

// After the points have been added, whose items are below `count`.
static void index_finish(Index *index, size_t count) {
    points_sort(&index->points, CELL_M);
    index->marks.count = count / WORD_BITS + 1;
    memset(LIST_RESERVE(index->marks, index->marks.count), 0,
           index->marks.count * sizeof(uint64_t));
    LIST_RESERVE(index->found, count + 1);
    index->ready = true;
}

static void index_mark(Index *index, uint32_t item, bool marked) {
    index->marks.items[item / WORD_BITS] |= (uint64_t)marked << item % WORD_BITS;
}

// Those in the circle, and any already marked. Reading bits back puts them in order without a sort.
static const uint32_t *index_find(Index *index, Vec2 centre, float radius_m, size_t *count) {
    POINTS_EACH(point, &index->points, ((Vec3){centre.x, centre.y, 0}), radius_m)
    index_mark(index, point->item, overview_is_within(vec3_flat(point->at), centre, radius_m));
    uint64_t *marks = index->marks.items;
    uint32_t *next = index->found.items;
    for (uint32_t word = 0; word < index->marks.count; word++) {
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
            *next++ = word * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
        marks[word] = 0;
    }
    *count = (size_t)(next - index->found.items);
    return index->found.items;
}

static void index_add(Index *index, Vec2 at, uint32_t item) {
    points_add(&index->points, (Vec3){at.x, at.y, 0}, item);
}

const uint32_t *overview_near(Overview *overview, Vec2 centre, float radius_m, size_t *count) {
    Index *index = &overview->agents;
    if (!index->ready) {
        points_clear(&index->points);
        for (uint32_t i = 0; i < overview->count; i++)
            index_add(index, overview_place(&overview->scene->agents[i]), i);
        index_finish(index, overview->count);
    }
    return index_find(index, centre, radius_m, count);
}

static inline uint8_t *put_centimetres(uint8_t *at, const int32_t at_cm[3]) {
    for (int axis = 0; axis < 3; axis++)
        at = packer_put_int(at, at_cm[axis]);
    return at;
}

// Starts `[id, `, with room for that many more bytes.
static uint8_t *begin_piece(Bytes *out, uint32_t id, size_t room) {
    return packer_put_uint(packer_put_array(packer_room(out, 3 * PACKER_MAX_INT_BYTES + room), 2),
                           id);
}

static uint8_t *pack_map(Bytes *out, uint32_t id, Span map) {
    uint8_t *at = begin_piece(out, id, map.size);
    return map.size ? (uint8_t *)memcpy(at, map.data, map.size) + map.size : packer_put_map(at, 0);
}

// Nearly every percept has the sense of the one before, whose name is then packed already.
static Span packed_sense(Overview *overview, const char *name) {
    Bytes *sense = &overview->packed_sense;
    if (name != overview->sense || !sense->size) {
        overview->sense = name;
        sense->size = 0;
        msgpack_packer packer = packer_into(sense);
        packer_text(&packer, name);
        packer_room(sense, BRIEF_BYTES);
    }
    return bytes_span(sense);
}

static uint8_t *pack_percepts(Overview *overview, const SceneAgent *agent) {
    enum { FIELDS = 7, USUAL_BYTES = FIELDS * PACKER_MAX_INT_BYTES + BRIEF_BYTES };
    Bytes *out = &overview->packed;
    size_t room = (size_t)agent->percept_count * USUAL_BYTES;
    uint8_t *at = packer_put_array(begin_piece(out, agent->id, room), agent->percept_count);
    const ScenePercept *first = agent->percepts;
    Span sense = {0};
    for (uint32_t i = 0, count = agent->percept_count; i < count; i++) {
        const ScenePercept percept = first[i];
        if (!i || percept.sense != first[i - 1].sense)
            sense = packed_sense(overview, percept.sense);
        at = packer_put_uint(packer_put_array(at, FIELDS), percept.id);
        if (sense.size <= BRIEF_BYTES) {
            memcpy(at, sense.data, BRIEF_BYTES); // a fixed size needs no call
        } else {
            packer_keep(out, at);
            at = memcpy(packer_room(out, sense.size + room), sense.data, sense.size);
        }
        at = packer_put_bool(packer_put_int(at + sense.size, percept.level), percept.visible);
        at = put_centimetres(at, percept.at_cm);
    }
    return at;
}

static uint8_t *pack_path(Bytes *out, const SceneAgent *agent) {
    uint32_t numbers = agent->path_count * 3u;
    uint8_t *at = packer_put_array(
        begin_piece(out, agent->id, (size_t)numbers * PACKER_MAX_INT_BYTES), numbers);
    for (int i = 0; i < agent->path_count; i++)
        at = put_centimetres(at, agent->path_cm[i]);
    return at;
}

static inline Pieces *pieces_of(Overview *overview, uint32_t index) {
    if (!overview->pieces.count) {
        overview->pieces.count = overview->count;
        memset(LIST_RESERVE(overview->pieces, overview->count), 0,
               overview->count * sizeof(Pieces));
    }
    return &overview->pieces.items[index];
}

void overview_fetch(Overview *overview, const uint32_t *indices, size_t count, uint32_t sent) {
    enum { FAR = 12, NEAR = 5 };
    if (count > FAR) {
        fetch_bytes(&overview->scene->agents[indices[FAR]], sizeof(SceneAgent));
        fetch_line(pieces_of(overview, indices[FAR]));
    }
    if (count <= NEAR)
        return;
    const SceneAgent *agent = &overview->scene->agents[indices[NEAR]];
    const Pieces *pieces = pieces_of(overview, indices[NEAR]);
    if (agent->percepts_changed > sent && agent->percept_count &&
        !pieces->of[OVERVIEW_PERCEPTS].size)
        fetch_bytes(agent->percepts, agent->percept_count * sizeof *agent->percepts);
    if (agent->decision_changed > sent && agent->decision.size)
        fetch_bytes(agent->decision.data, agent->decision.size);
}

OverviewPiece overview_piece(Overview *overview, uint32_t index, OverviewPart part) {
    OverviewPiece *piece = &pieces_of(overview, index)->of[part];
    if (piece->size)
        return *piece;
    const SceneAgent *agent = &overview->scene->agents[index];
    Bytes *out = &overview->packed;
    piece->start = (uint32_t)out->size;
    packer_keep(out, part == OVERVIEW_PERCEPTS ? pack_percepts(overview, agent)
                     : part == OVERVIEW_PATH
                         ? pack_path(out, agent)
                         : pack_map(out, agent->id,
                                    part == OVERVIEW_STATUS ? agent->status : agent->decision));
    piece->size = (uint32_t)out->size - piece->start;
    return *piece;
}

void overview_add_pieces(const Overview *overview, const OverviewPiece *pieces, size_t count,
                         Bytes *out) {
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            fetch_bytes(overview->packed.data + pieces[i + FETCH_AHEAD].start,
                        pieces[i + FETCH_AHEAD].size);
        memcpy(packer_room(out, pieces[i].size), overview->packed.data + pieces[i].start,
               pieces[i].size);
        out->size += pieces[i].size;
    }
}

static uint32_t id_in(const Doc *field) {
    double id = doc_number(field, 0);
    return id > 0 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

static EventPlace place_of(const Overview *overview, const Doc *event) {
    EventPlace place = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    DOC_EACH(field, event) {
        const char *key = field->key ? field->key : "";
        Vec3 at;
        if (*key == 'a' && strcmp(key, "agent") == 0)
            place.agent = id_in(field);
        else if (*key == 'a' && strcmp(key, "at") == 0 && doc_point(field, &at))
            place.at = vec3_flat(at);
        else if (*key == 'c' && strcmp(key, "client") == 0)
            place.client = id_in(field);
        else if (*key == 'r' && strcmp(key, "radius") == 0)
            place.radius_m = (float)doc_number(field, 0);
    }
    const SceneAgent *agent = place.agent ? overview_find(overview, place.agent) : NULL;
    if (agent)
        place.agent_at = overview_place(agent);
    return place;
}

static Span packed_events(Overview *overview) {
    if (!overview->event_starts.count) {
        overview->event_bytes.size = 0;
        LIST_PUSH(overview->event_starts, 0);
        DOC_EACH(event, overview->scene->events) {
            doc_pack(event, &overview->event_bytes);
            LIST_PUSH(overview->event_starts, overview->event_bytes.size);
        }
    }
    return bytes_span(&overview->event_bytes);
}

EventBatch *overview_events(Overview *overview) {
    Span packed = packed_events(overview);
    if (!overview->batch)
        overview->batch = event_batch_new(packed, (uint32_t)overview->event_starts.count - 1);
    return overview->batch;
}

const EventPlace *overview_event_places(Overview *overview, size_t *count) {
    packed_events(overview);
    DOC_EACH(event, overview->places.count ? NULL : overview->scene->events) {
        EventPlace place = place_of(overview, event);
        place.end = (uint32_t)overview->event_starts.items[overview->places.count + 1];
        LIST_PUSH(overview->places, place);
    }
    *count = overview->places.count;
    return overview->places.items;
}

static bool is_placeless(const EventPlace *place) {
    return !place->agent && isinf(place->at.x);
}

static bool has_lost_agent(const EventPlace *place) {
    return place->agent && isinf(place->agent_at.x);
}

bool overview_concerns(const EventPlace *place, const OverviewWatcher *watcher) {
    return overview_is_within(place->at, watcher->centre, watcher->radius_m + place->radius_m) ||
           overview_is_within(place->agent_at, watcher->centre, watcher->radius_m) ||
           is_placeless(place) || (place->client && place->client == watcher->client) ||
           (has_lost_agent(place) && watcher->knows(watcher->context, place->agent));
}

static void index_events(Overview *overview) {
    Index *index = &overview->events;
    size_t count;
    const EventPlace *places = overview_event_places(overview, &count);
    points_clear(&index->points);
    overview->odd_events.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const EventPlace *place = &places[i];
        if (!isinf(place->agent_at.x))
            index_add(index, place->agent_at, i);
        if (!isinf(place->at.x) && place->radius_m == 0)
            index_add(index, place->at, i);
        if (place->radius_m != 0 || place->client || has_lost_agent(place) || is_placeless(place))
            LIST_PUSH(overview->odd_events, i);
    }
    index_finish(index, count);
}

uint32_t overview_add_events(Overview *overview, const OverviewWatcher *watcher, Bytes *out) {
    Index *index = &overview->events;
    if (!index->ready)
        index_events(overview);
    for (size_t i = 0; i < overview->odd_events.count; i++) {
        uint32_t item = overview->odd_events.items[i];
        index_mark(index, item, overview_concerns(&overview->places.items[item], watcher));
    }
    size_t count;
    const uint32_t *found = index_find(index, watcher->centre, watcher->radius_m, &count);
    const uint8_t *bytes = packed_events(overview).data;
    const size_t *starts = overview->event_starts.items;
    for (size_t i = 0; i < count; i++)
        bytes_add(out, bytes + starts[found[i]], starts[found[i] + 1] - starts[found[i]]);
    return (uint32_t)count;
}
