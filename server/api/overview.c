#include "api/overview.h"

#include "base/doc_pack.h"
#include "base/packer.h"
#include "space/points.h"

#include <string.h>

static const float CELL_M = 8;
enum { WORD_BITS = 64 };

typedef struct {
    uint32_t start, size; // in `packed`; the size is 0 until it is made
} Piece;

typedef struct {
    Piece percepts, path;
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

// Starts `[id, [`, with room for that many more bytes.
static uint8_t *begin_piece(Bytes *out, uint32_t id, uint32_t items, size_t room) {
    uint8_t *at = bytes_extend(out, 3 * PACKER_MAX_INT_BYTES + room);
    return packer_put_array(packer_put_uint(packer_put_array(at, 2), id), items);
}

// Nearly every percept has the sense of the one before, whose name is then packed already.
static void pack_percepts(Overview *overview, const SceneAgent *agent) {
    enum { FIELDS = 7 };
    Bytes *out = &overview->packed, *sense = &overview->packed_sense;
    uint8_t *end = begin_piece(out, agent->id, agent->percept_count, 0);
    out->size = (size_t)(end - out->data);
    for (int i = 0; i < agent->percept_count; i++) {
        const ScenePercept *percept = &agent->percepts[i];
        if (!sense->size || percept->sense != overview->sense) {
            overview->sense = percept->sense;
            sense->size = 0;
            msgpack_packer packer = packer_into(sense);
            packer_text(&packer, percept->sense);
        }
        uint8_t *at = bytes_extend(out, FIELDS * PACKER_MAX_INT_BYTES + sense->size);
        at = packer_put_uint(packer_put_array(at, FIELDS), percept->id);
        at = (uint8_t *)memcpy(at, sense->data, sense->size) + sense->size;
        at = packer_put_bool(packer_put_uint(at, percept->level), percept->visible);
        out->size = (size_t)(put_centimetres(at, percept->at_cm) - out->data);
    }
}

static void pack_path(Overview *overview, const SceneAgent *agent) {
    uint32_t numbers = agent->path_count * 3u;
    uint8_t *at =
        begin_piece(&overview->packed, agent->id, numbers, (size_t)numbers * PACKER_MAX_INT_BYTES);
    for (int i = 0; i < agent->path_count; i++)
        at = put_centimetres(at, agent->path_cm[i]);
    overview->packed.size = (size_t)(at - overview->packed.data);
}

static Pieces *pieces_of(Overview *overview, uint32_t index) {
    if (!overview->pieces.count) {
        overview->pieces.count = overview->count;
        memset(LIST_RESERVE(overview->pieces, overview->count), 0,
               overview->count * sizeof(Pieces));
    }
    return &overview->pieces.items[index];
}

static Span piece_of(Overview *overview, Piece *piece, uint32_t index,
                     void (*pack)(Overview *, const SceneAgent *)) {
    if (!piece->size) {
        piece->start = (uint32_t)overview->packed.size;
        pack(overview, &overview->scene->agents[index]);
        piece->size = (uint32_t)overview->packed.size - piece->start;
    }
    return (Span){overview->packed.data + piece->start, piece->size};
}

Span overview_percepts(Overview *overview, uint32_t index) {
    return piece_of(overview, &pieces_of(overview, index)->percepts, index, pack_percepts);
}

Span overview_path(Overview *overview, uint32_t index) {
    return piece_of(overview, &pieces_of(overview, index)->path, index, pack_path);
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
