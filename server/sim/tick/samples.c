#include "sim/tick/samples.h"

#include "base/list.h"
#include "base/sort.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
    LIST(Sorted) keys;   // a sample's signature, and its index in `samples`
    LIST(Doc *) samples; // in order of arrival
} Found;

static bool names_agents(const char *key) {
    return strcmp(key, "id") == 0 || strcmp(key, "name") == 0 || strcmp(key, "ids") == 0;
}

// Of a map's keys and the agents that it names. It is a sum, so the keys' order does not count.
static uint64_t signature(const Doc *map, uint64_t seed) {
    uint64_t sum = seed;
    DOC_EACH(entry, doc_is(map, DOC_MAP) ? map : NULL) {
        uint64_t hash = XXH3_64bits_withSeed(entry->key, strlen(entry->key), seed);
        if (entry->type == DOC_BOOL || (names_agents(entry->key) && doc_is_number(entry)))
            hash = XXH3_64bits_withSeed(&entry->number, sizeof entry->number, hash);
        else if (names_agents(entry->key) && entry->text)
            hash = XXH3_64bits_withSeed(entry->text, entry->count, hash);
        sum += entry->type == DOC_NIL ? 0 : hash;
    }
    return sum;
}

static void note(Found *found, const Doc *sample, uint64_t key) {
    LIST_PUSH(found->keys, (Sorted){key, found->samples.count});
    LIST_PUSH(found->samples, (Doc *)sample);
}

// Each entry of a call's `agents` is a sample of its own, and so is the rest of the call.
static void find_samples(const Doc *queued, bool (*is_sample)(const char *), Found *found) {
    uint64_t others = 0;
    DOC_EACH(call, queued) {
        const char *method = doc_text(doc_get(call, "method"), "");
        if (!is_sample(method)) {
            others++;
            continue;
        }
        uint64_t client = (uint64_t)doc_number(doc_get(call, "client"), 0);
        uint64_t seed = XXH3_64bits_withSeed(method, strlen(method), others << 32 ^ client);
        const Doc *args = doc_get(call, "args");
        DOC_EACH(report, doc_get(args, "agents"))
            note(found, report, signature(report, ~seed));
        note(found, call, signature(args, seed));
    }
}

// A replaced sample is marked by becoming nil.
static void unlink_marked(Doc *list) {
    Doc *item = list->first;
    list->first = list->last = NULL;
    list->count = 0;
    for (Doc *next; item; item = next) {
        next = item->next;
        item->next = NULL;
        if (item->type != DOC_NIL)
            doc_add(list, NULL, item);
    }
}

void samples_drop_replaced(Doc *queued, bool (*is_sample)(const char *method)) {
    if (queued->count < 2)
        return;
    Found found = {0};
    find_samples(queued, is_sample, &found);
    // Walking the sorted keys, `newest` is the latest so far of those with one signature.
    sort_by_key(found.keys.items, found.keys.count);
    for (size_t i = 1, newest = 0; i < found.keys.count; i++) {
        const Sorted *keys = found.keys.items;
        size_t older = keys[i].item < keys[newest].item ? i : newest;
        bool same = keys[i].key == keys[newest].key;
        if (same)
            found.samples.items[keys[older].item]->type = DOC_NIL;
        newest = same && older == i ? newest : i;
    }
    for (Doc *call = queued->first; call; call = call->next) {
        bool replaced = call->type == DOC_NIL;
        call->type = DOC_MAP;
        Doc *reports = (Doc *)doc_get(doc_get(call, "args"), "agents");
        if (doc_is(reports, DOC_LIST) && is_sample(doc_text(doc_get(call, "method"), "")))
            unlink_marked(reports);
        if (replaced && !doc_first(reports))
            call->type = DOC_NIL;
    }
    unlink_marked(queued);
    LIST_FREE(found.keys);
    LIST_FREE(found.samples);
}
