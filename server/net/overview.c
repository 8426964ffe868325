#include "net/overview.h"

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

struct Overview {
    const Scene *scene;
    uint32_t serial, count;
    bool indexed, has_events;

    Points points;
    LIST(uint64_t) inside; // a bit for each agent, all clear between calls
    LIST(uint32_t) near;
    LIST(Pieces) pieces; // empty until one is asked for
    Bytes packed;
    OverviewEvents events;
};

Overview *overview_new(void) {
    return memory_new(1, sizeof(Overview));
}

void overview_free(Overview *overview) {
    points_free(&overview->points);
    LIST_FREE(overview->inside);
    LIST_FREE(overview->near);
    LIST_FREE(overview->pieces);
    bytes_free(&overview->packed);
    LIST_FREE(overview->events.each);
    bytes_free(&overview->events.bytes);
    free(overview);
}

// A damaged replay shows an empty scene under the last serial.
void overview_show(Overview *overview, const Scene *scene) {
    if (overview->serial != scene->serial || overview->count != scene->count) {
        overview->indexed = overview->has_events = false;
        overview->pieces.count = overview->packed.size = 0;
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

static void index_agents(Overview *overview) {
    points_clear(&overview->points);
    for (uint32_t i = 0; i < overview->count; i++) {
        Vec2 at = overview_place(&overview->scene->agents[i]);
        points_add(&overview->points, (Vec3){at.x, at.y, 0}, i);
    }
    points_sort(&overview->points, CELL_M);
    overview->inside.count = overview->count / WORD_BITS + 1;
    memset(LIST_RESERVE(overview->inside, overview->inside.count), 0,
           overview->inside.count * sizeof(uint64_t));
    LIST_RESERVE(overview->near, (size_t)overview->count + 1);
    overview->indexed = true;
}

// Setting bits and reading them back puts the agents in order without a sort.
const uint32_t *overview_near(Overview *overview, Vec2 centre, float radius_m, size_t *count) {
    if (!overview->indexed)
        index_agents(overview);
    uint64_t *inside = overview->inside.items;
    POINTS_EACH(point, &overview->points, ((Vec3){centre.x, centre.y, 0}), radius_m)
    inside[point->item / WORD_BITS] |=
        (uint64_t)overview_is_within(vec3_flat(point->at), centre, radius_m)
        << point->item % WORD_BITS;
    uint32_t *next = overview->near.items;
    for (uint32_t word = 0; word < overview->inside.count; word++) {
        for (uint64_t bits = inside[word]; bits; bits &= bits - 1)
            *next++ = word * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
        inside[word] = 0;
    }
    *count = (size_t)(next - overview->near.items);
    return overview->near.items;
}

static void pack_centimetres(msgpack_packer *packer, const int32_t at_cm[3]) {
    for (int axis = 0; axis < 3; axis++)
        msgpack_pack_int32(packer, at_cm[axis]);
}

static void pack_percepts(msgpack_packer *packer, const SceneAgent *agent) {
    msgpack_pack_array(packer, agent->percept_count);
    for (int i = 0; i < agent->percept_count; i++) {
        const ScenePercept *percept = &agent->percepts[i];
        msgpack_pack_array(packer, 7);
        msgpack_pack_uint32(packer, percept->id);
        packer_text(packer, percept->sense);
        msgpack_pack_uint8(packer, percept->level);
        packer_bool(packer, percept->visible);
        pack_centimetres(packer, percept->at_cm);
    }
}

static void pack_path(msgpack_packer *packer, const SceneAgent *agent) {
    msgpack_pack_array(packer, (size_t)agent->path_count * 3);
    for (int i = 0; i < agent->path_count; i++)
        pack_centimetres(packer, agent->path_cm[i]);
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
                     void (*pack)(msgpack_packer *, const SceneAgent *)) {
    if (!piece->size) {
        const SceneAgent *agent = &overview->scene->agents[index];
        msgpack_packer packer = packer_into(&overview->packed);
        piece->start = (uint32_t)overview->packed.size;
        msgpack_pack_array(&packer, 2);
        msgpack_pack_uint32(&packer, agent->id);
        pack(&packer, agent);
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

static OverviewEvent locate_event(const Overview *overview, const Doc *event) {
    const Vec2 nowhere = {INFINITY, INFINITY};
    OverviewEvent located = {nowhere, nowhere};
    uint32_t agent_id = 0;
    bool has_at = false;
    DOC_EACH(field, event) {
        Vec3 at;
        if (!field->key)
            continue;
        if (field->key[0] == 'a' && strcmp(field->key, "agent") == 0) {
            agent_id = id_in(field);
        } else if (field->key[0] == 'a' && strcmp(field->key, "at") == 0 && doc_point(field, &at)) {
            located.at = vec3_flat(at);
            has_at = true;
        } else if (field->key[0] == 'c' && strcmp(field->key, "client") == 0) {
            located.client = id_in(field);
        } else if (field->key[0] == 'r' && strcmp(field->key, "radius") == 0) {
            located.radius_m = (float)doc_number(field, 0);
        }
    }
    const SceneAgent *agent = agent_id ? overview_find(overview, agent_id) : NULL;
    located.agent_at = agent ? overview_place(agent) : nowhere;
    located.absent_agent = agent ? 0 : agent_id;
    located.placeless = !agent_id && !has_at;
    return located;
}

const OverviewEvents *overview_events(Overview *overview) {
    OverviewEvents *events = &overview->events;
    if (overview->has_events)
        return events;
    overview->has_events = true;
    events->bytes.size = events->each.count = 0;
    DOC_EACH(event, overview->scene->events) {
        OverviewEvent located = locate_event(overview, event);
        doc_pack(event, &events->bytes);
        located.end = events->bytes.size;
        LIST_PUSH(events->each, located);
    }
    return events;
}
