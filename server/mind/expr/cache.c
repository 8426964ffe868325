#include "mind/expr/cache.h"

#include "mind/expr/joins.h"
#include "mind/expr/term.h"
#include "mind/mentions.h"

#include <xxhash.h>

// Only a source's most recent programs are tried, so kinds that share nothing stay linear too.
enum { BUCKETS = 1 << 14, MAX_TRIED = 16 };

typedef struct {
    enum { LOOKUP_SLOT, LOOKUP_READING, LOOKUP_SYMBOL } what;
    const char *name, *sort;
    const void *found;
} Lookup;

typedef struct Entry Entry;
struct Entry {
    Entry *next;
    const char *text, *symbols;
    Where where;
    double number;
    DocType source_type;
    ExprForm form;
    ValueType type;
    const QueryDef *const *queries;
    const Lookup *lookups;
    const ExprPart *parts;
    size_t lookup_count, part_count;
    FlowSpan flows;
};

struct ExprCache {
    Arena *arena;
    Entry *buckets[BUCKETS];
    // Of the expression being compiled:
    bool noting;
    LIST(Lookup) lookups;
    size_t errors, slots;
    FlowSpan flows;
};

ExprCache *cache_new(Arena *arena) {
    ExprCache *cache = ARENA_NEW(arena, ExprCache, 1);
    cache->arena = arena;
    return cache;
}

static ExprCache *cache_of(const Scope *scope) {
    return scope->mentions ? scope->mentions->compiled : NULL;
}

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static const char *kept_text(ExprCache *cache, const char *text) {
    return text ? arena_text(cache->arena, text) : NULL;
}

static Entry **bucket_of(ExprCache *cache, const Doc *source) {
    const char *text = source->text ? source->text : "";
    uint64_t place = (uint64_t)source->where.line << 32 | (uint32_t)source->where.column;
    return &cache->buckets[XXH3_64bits_withSeed(text, strlen(text), place) % BUCKETS];
}

static bool answers(const Entry *entry, const Scope *scope, const ExprRequest *request) {
    const Doc *source = request->source;
    return entry->where.line == source->where.line && entry->where.column == source->where.column &&
           entry->form == request->form && entry->type == request->type &&
           entry->source_type == source->type && entry->number == source->number &&
           entry->queries == scope->queries && same_text(entry->text, source->text) &&
           same_text(entry->where.file, source->where.file) &&
           same_text(entry->symbols, request->symbols);
}

static bool same_slot(const Slot *a, const Slot *b) {
    return a == b || (a && b && a->offset == b->offset && a->type == b->type &&
                      a->parameter == b->parameter && a->range.least == b->range.least &&
                      a->range.most == b->range.most && same_text(a->name, b->name));
}

static bool same_reading(const Reading *a, const Reading *b) {
    return a == b || (a && b && a->data == b->data && a->read == b->read && a->type == b->type &&
                      same_text(a->name, b->name) && same_text(a->words, b->words));
}

// A symbol that this kind lacks is left for the compiler to report.
static bool same_symbol(const Scope *scope, const Lookup *lookup) {
    Report unheard = {0};
    Scope quiet = *scope;
    quiet.report = &unheard;
    const char *proper = quiet.check_symbol(&quiet, lookup->sort, lookup->name, (Where){0});
    report_free(&unheard);
    return same_text(proper, lookup->found);
}

static bool suits(const Entry *entry, const Scope *scope) {
    for (size_t i = 0; i < entry->lookup_count; i++) {
        const Lookup *it = &entry->lookups[i];
        if (!(it->what == LOOKUP_SLOT      ? same_slot(it->found, term_slot(scope, it->name))
              : it->what == LOOKUP_READING ? same_reading(it->found, term_reading(scope, it->name))
                                           : same_symbol(scope, it)))
            return false;
    }
    return true;
}

const ExprPart *cache_find(Scope *scope, const ExprRequest *request, size_t *count) {
    ExprCache *cache = cache_of(scope);
    if (!cache || request->source->type == DOC_LIST || request->source->type == DOC_MAP)
        return NULL;
    Entry **bucket = bucket_of(cache, request->source), **link = bucket;
    for (int tried = 0; *link && tried < MAX_TRIED; link = &(*link)->next, tried++) {
        Entry *entry = *link;
        if (!answers(entry, scope, request) || !suits(entry, scope))
            continue;
        *link = entry->next;
        entry->next = *bucket;
        *bucket = entry;
        joins_repeat(scope, entry->flows);
        *count = entry->part_count;
        return entry->parts;
    }
    cache->noting = true;
    cache->lookups.count = 0;
    cache->errors = scope->report->errors;
    cache->slots = scope->slots.count;
    cache->flows = joins_since(scope, (FlowSpan){0});
    return NULL;
}

void cache_keep(Scope *scope, const ExprRequest *request, const ExprPart *parts, size_t count) {
    ExprCache *cache = cache_of(scope);
    if (!cache || !cache->noting)
        return;
    cache->noting = false;
    if (scope->report->errors != cache->errors || scope->slots.count != cache->slots)
        return;
    const Doc *source = request->source;
    Entry **bucket = bucket_of(cache, source), *entry = ARENA_NEW(cache->arena, Entry, 1);
    *entry = (Entry){.next = *bucket,
                     .text = kept_text(cache, source->text),
                     .symbols = kept_text(cache, request->symbols),
                     .where = source->where,
                     .number = source->number,
                     .source_type = source->type,
                     .form = request->form,
                     .type = request->type,
                     .queries = scope->queries,
                     .lookups = arena_copy(cache->arena, cache->lookups.items,
                                           cache->lookups.count * sizeof(Lookup)),
                     .parts = arena_copy(cache->arena, parts, count * sizeof *parts),
                     .lookup_count = cache->lookups.count,
                     .part_count = count,
                     .flows = joins_since(scope, cache->flows)};
    *bucket = entry;
}

static void note(const Scope *scope, Lookup lookup) {
    ExprCache *cache = cache_of(scope);
    if (!cache || !cache->noting)
        return;
    for (size_t i = 0; lookup.what != LOOKUP_SYMBOL && i < cache->lookups.count; i++)
        if (cache->lookups.items[i].what == lookup.what &&
            same_text(cache->lookups.items[i].name, lookup.name))
            return;
    lookup.name = kept_text(cache, lookup.name);
    lookup.sort = kept_text(cache, lookup.sort);
    if (lookup.what == LOOKUP_SYMBOL)
        lookup.found = kept_text(cache, lookup.found);
    LIST_PUSH_IN(cache->arena, cache->lookups, lookup);
}

void cache_note_slot(const Scope *scope, const char *name, const Slot *slot) {
    note(scope, (Lookup){LOOKUP_SLOT, name, NULL, slot});
}

void cache_note_reading(const Scope *scope, const char *name, const Reading *reading) {
    note(scope, (Lookup){LOOKUP_READING, name, NULL, reading});
}

void cache_note_symbol(const Scope *scope, const char *sort, const char *text, const char *proper) {
    note(scope, (Lookup){LOOKUP_SYMBOL, text, sort, proper});
}
