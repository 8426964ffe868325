#include "soak/swarm/deliveries.h"

#include "base/doc_pack.h"
#include "base/sort.h"
#include "session/read/playback.h"
#include "soak/failure.h"

#include <xxhash.h>

typedef struct {
    Digest digest;
    uint32_t client; // 0 if no client has reported this tick
} Receipt;

// If two clients differ, at least one is wrong, so a third need not be kept.
typedef struct {
    Receipt first, other;
} TickReceipts;

typedef struct {
    uint32_t client, agent, after_tick, last_tick;
    LIST(uint64_t) hashes;
    size_t matched;
} Following;

struct Deliveries {
    LIST(TickReceipts) ticks;
    LIST(Following) followings;
};

typedef struct {
    Deliveries *deliveries;
    Sorted *by_agent; // the followings
    Doc *failures, *counts;
    Bytes packed;
} Judge;

void digest_add(Digest *digest, Span event) {
    *digest =
        (Digest){XXH3_64bits_withSeed(event.data, event.size, digest->hash), digest->count + 1};
}

Deliveries *deliveries_new(void) {
    return memory_new(1, sizeof(Deliveries));
}

void deliveries_free(Deliveries *deliveries) {
    for (size_t i = 0; i < deliveries->followings.count; i++)
        LIST_FREE(deliveries->followings.items[i].hashes);
    LIST_FREE(deliveries->followings);
    LIST_FREE(deliveries->ticks);
    free(deliveries);
}

void deliveries_add_tick(Deliveries *deliveries, uint32_t client, uint32_t tick, Digest digest) {
    while (deliveries->ticks.count <= tick)
        LIST_PUSH(deliveries->ticks, (TickReceipts){0});
    TickReceipts *receipts = &deliveries->ticks.items[tick];
    if (!receipts->first.client)
        receipts->first = (Receipt){digest, client};
    else if (receipts->first.digest.hash != digest.hash)
        receipts->other = (Receipt){digest, client};
}

size_t deliveries_follow(Deliveries *deliveries, uint32_t client, uint32_t agent,
                         uint32_t after_tick) {
    LIST_PUSH(deliveries->followings, (Following){client, agent, after_tick, after_tick});
    return deliveries->followings.count - 1;
}

void deliveries_add_followed(Deliveries *deliveries, size_t following, Span event) {
    LIST_PUSH(deliveries->followings.items[following].hashes, XXH3_64bits(event.data, event.size));
}

void deliveries_reach(Deliveries *deliveries, size_t following, uint32_t tick) {
    deliveries->followings.items[following].last_tick = tick;
}

static int compare_agent(const void *id, const void *row) {
    uint64_t wanted = *(const uint32_t *)id, found = ((const Sorted *)row)->key;
    return (wanted > found) - (wanted < found);
}

static int compare_shown(const void *id, const void *row) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const SceneAgent *)row)->id;
    return (wanted > found) - (wanted < found);
}

static void judge_followed(Judge *judge, const Scene *scene, const Doc *event) {
    uint32_t agent = (uint32_t)doc_number(doc_get(event, "agent"), 0);
    const Sorted *found = bsearch(&agent, judge->by_agent, judge->deliveries->followings.count,
                                  sizeof(Sorted), compare_agent);
    Following *following = found ? &judge->deliveries->followings.items[found->item] : NULL;
    if (!following || scene->tick <= following->after_tick || scene->tick > following->last_tick ||
        !scene->count ||
        !bsearch(&agent, scene->agents, scene->count, sizeof(SceneAgent), compare_shown))
        return;
    uint64_t hash = XXH3_64bits(judge->packed.data, judge->packed.size);
    while (following->matched < following->hashes.count)
        if (following->hashes.items[following->matched++] == hash)
            return;
    Doc *failure = failure_add(judge->failures, "lost_event", NULL, HANDLE_NONE,
                               "client %u was not sent its own agent's `%s`", following->client,
                               doc_text(doc_get(event, "type"), ""));
    if (failure) {
        doc_add_int(failure, "tick", scene->tick);
        doc_add_int(failure, "agent", agent);
    }
}

static void judge_receipt(Judge *judge, uint32_t tick, Receipt receipt, Digest truth) {
    if (!receipt.client || receipt.digest.hash == truth.hash)
        return;
    Doc *failure = failure_add(judge->failures, "lost_event", NULL, HANDLE_NONE,
                               "client %u was sent %u events, which are not the session's %u",
                               receipt.client, receipt.digest.count, truth.count);
    if (failure)
        doc_add_int(failure, "tick", tick);
}

static void count_event(Doc *counts, const Doc *event) {
    const char *type = doc_text(doc_get(event, "type"), "");
    Doc *count = (Doc *)doc_get(counts, type);
    (count ? count : doc_add_int(counts, arena_text(counts->arena, type), 0))->number++;
}

static void judge_tick(Judge *judge, const Scene *scene) {
    Digest truth = {0};
    DOC_EACH(event, scene->events) {
        judge->packed.size = 0;
        doc_pack(event, &judge->packed);
        digest_add(&truth, bytes_span(&judge->packed));
        judge_followed(judge, scene, event);
        count_event(judge->counts, event);
    }
    if (scene->tick >= judge->deliveries->ticks.count)
        return;
    judge_receipt(judge, scene->tick, judge->deliveries->ticks.items[scene->tick].first, truth);
    judge_receipt(judge, scene->tick, judge->deliveries->ticks.items[scene->tick].other, truth);
}

bool deliveries_judge(Deliveries *deliveries, Session *session, Doc *failures, Doc *counts,
                      Error *error) {
    size_t count = deliveries->followings.count;
    Judge judge = {deliveries, memory_new(count + 1, sizeof(Sorted)), failures, counts};
    for (size_t i = 0; i < count; i++)
        judge.by_agent[i] = (Sorted){deliveries->followings.items[i].agent, i};
    sort_by_key(judge.by_agent, count);
    Playback *player = playback_new(session);
    bool sound = true;
    for (uint32_t tick = session->first_tick + 1; sound && tick <= session->last_tick; tick++) {
        const Scene *scene = playback_seek(player, tick, error);
        if ((sound = scene != NULL))
            judge_tick(&judge, scene);
    }
    playback_free(player);
    bytes_free(&judge.packed);
    free(judge.by_agent);
    return sound;
}
