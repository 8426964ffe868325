#include "cli/seeds.h"

#include "platform/file.h"
#include "soak/failure.h"
#include "soak/report.h"
#include "soak/soak.h"

#include <ctype.h>
#include <string.h>
#include <uv.h>

enum { MAX_PRINTED = 10, MAX_SHARDS = 10000 };

static bool take_number(const char **text, uint64_t *number) {
    *text += strspn(*text, " ");
    char *end = NULL;
    if (isdigit((unsigned char)**text))
        *number = strtoull(*text, &end, 10);
    *text = end ? end + strspn(end, " ") : *text;
    return end && *number <= UINT64_C(1) << 53;
}

bool seeds_read(Arena *arena, const char *seeds, const char *shard, Share *share, Error *error) {
    const char *text = shard;
    if (!take_number(&text, &share->shard) || *text++ != '/' ||
        !take_number(&text, &share->shards) || *text || !share->shard ||
        share->shard > share->shards || share->shards > MAX_SHARDS)
        return error_set(error, "--shard must be like 2/5, counting from 1, with at most %d",
                         MAX_SHARDS);
    text = seeds;
    for (uint64_t count = 0, least = 0, first, last;; least = last + 1) {
        bool sound = take_number(&text, &first);
        last = sound ? first : 0;
        if (sound && strncmp(text, "..", 2) == 0) {
            text += 2;
            sound = take_number(&text, &last);
        }
        if (!sound || first < least || last < first || (*text && *text != ','))
            return error_set(error, "--seeds must be like 7, 1..20 or 1..5,9, in rising order");
        if (count + last - first >= SOAK_MAX_SEEDS)
            return error_set(error, "a soak may have at most %d seeds", SOAK_MAX_SEEDS);
        for (uint64_t seed = first; seed <= last; seed++)
            if (count++ % share->shards == share->shard - 1)
                LIST_PUSH_IN(arena, share->seeds, seed);
        if (!*text++)
            return true;
    }
}

void seeds_print_failures(const Doc *run, const char *label, int *printed) {
    static const char *const commands[] = {"why", "view"};
    DOC_EACH(failure, doc_get(run, "failures")) {
        if (++*printed == MAX_PRINTED + 1)
            cli_print("The report has more failures.\n");
        if (*printed > MAX_PRINTED)
            return;
        cli_print("FAILED %s: %s\n", label, failure_words(run->arena, failure));
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            if (doc_get(failure, commands[i]))
                cli_print("    %s\n", report_text(failure, commands[i]));
        if (!failure->next && doc_get(run, "reproduce"))
            cli_print("    %s\n", report_text(run, "reproduce"));
    }
}

int seeds_jobs(const Doc *args) {
    return (int)doc_number(doc_get(args, "jobs"), uv_available_parallelism());
}

bool seeds_save(const Doc *report, void (*write)(const Doc *, Bytes *), const char *path,
                Error *error) {
    Bytes bytes = {0};
    write(report, &bytes);
    bool saved = file_make_folders_for(path, error) && file_write(path, bytes_span(&bytes), error);
    bytes_free(&bytes);
    return saved;
}
