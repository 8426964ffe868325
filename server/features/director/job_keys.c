#include "features/director/job_keys.h"

#include "base/sort.h"

typedef struct {
    JobRule rule;
    const Doc *when, *from, *to;
} JobKeys;

const Key job_keys[] = {
    KEY(JobKeys, when, "when", KEY_EXPR,
        "Whether it applies. This and the other expressions read only the director's briefing."),
    KEY(JobKeys, rule.task, "task", KEY_CHOICE, "What the agent's brain is told to do.", "sweep",
        .choices = task_names),
    KEY(JobKeys, rule.around, "around", KEY_CHOICE,
        "Whose area the doorways are counted from. With no player, it is the agent's own.",
        "player", .choices = (const char *const[]){"player", "self", NULL}),
    KEY(JobKeys, from, "from", KEY_EXPR, "The job's area is at least this many doorways out.", "0"),
    KEY(JobKeys, to, "to", KEY_EXPR,
        "The job's area is at most this many doorways out. By default, as many as `from`."),
    KEY(JobKeys, rule.priority, "priority", KEY_NUMBER,
        "Higher is tried first, and cuts short a job of lower priority.", "1", .most = 100),
    KEY(JobKeys, rule.tightens, "tightens", KEY_BOOL,
        "Finishing it draws the player's search zone in by a doorway."),
    KEY(JobKeys, rule.reason, "reason", KEY_TEXT,
        "For the `job` event and `why`. By default, its name."),
    {0},
};

static bool matters_more(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const JobRule *)a)->priority > ((const JobRule *)b)->priority;
}

JobRules director_load_jobs(WorldLoad *load, const Kind *kind, const Doc *jobs) {
    Scope scope = director_job_scope(&kind->scope);
    JobRules rules = {0};
    DOC_EACH(entry, doc_is(jobs, DOC_MAP) ? jobs : NULL) {
        JobKeys keys = {{names_intern(scope.names, entry->key), .reason = entry->key,
                         .where = entry->key_where}};
        if (entry->type == DOC_NIL || !keys_read(load->loader, entry, job_keys, "a job", &keys))
            continue;
        keys.rule.when = keys.when ? expr_compile_doc(&scope, keys.when, VALUE_BOOL) : NULL;
        keys.rule.from = expr_compile_doc(&scope, keys.from, VALUE_NUMBER);
        keys.rule.to = keys.to ? expr_compile_doc(&scope, keys.to, VALUE_NUMBER) : NULL;
        LIST_PUSH_IN(scope.arena, rules, keys.rule);
    }
    SORT(rules.items, rules.count, matters_more, NULL);
    return rules;
}
