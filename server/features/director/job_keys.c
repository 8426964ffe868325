#include "features/director/job_keys.h"

#include "base/sort.h"
#include "base/text.h"

typedef struct {
    JobRule rule;
    const Doc *when, *from, *to, *weight;
    const char *task;
} JobKeys;

const Key job_keys[] = {
    KEY(JobKeys, when, "when", KEY_EXPR,
        "Whether it applies. This and the other expressions read only the director's briefing."),
    KEY(JobKeys, task, "task", KEY_TEXT, "Any word, which the agent's brain reads as `job.task`.",
        "sweep"),
    KEY(JobKeys, rule.around, "around", KEY_CHOICE,
        "Whose area the doorways are counted from. With no player, it is the agent's own.",
        "player", .choices = (const char *const[]){"player", "self", NULL}),
    KEY(JobKeys, from, "from", KEY_EXPR, "The job's area is at least this many doorways out.", "0"),
    KEY(JobKeys, to, "to", KEY_EXPR,
        "The job's area is at most this many doorways out. By default, as many as `from`."),
    KEY(JobKeys, weight, "weight", KEY_EXPR,
        "How likely each of those areas is to be drawn. By default, as its size. The rule does not "
        "apply if it is 0 for all."),
    KEY(JobKeys, rule.seconds, "seconds", KEY_NUMBER, "The job lapses after so long.", "60", 2,
        1e5),
    KEY(JobKeys, rule.cooldown_s, "cooldown", KEY_NUMBER,
        "Seconds from giving an agent this job until it may be given it again.", .most = 1e5),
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

static Task add_task(const Scope *scope, CastDef *cast, const char *text) {
    for (size_t i = 0; i < cast->tasks.count; i++)
        if (text_same(cast->tasks.items[i], text))
            return (Task)(i + 1);
    LIST_PUSH_IN(scope->arena, cast->tasks, arena_text(scope->arena, text));
    LIST_PUSH_IN(scope->arena, cast->task_names, names_intern(scope->names, text));
    return (Task)cast->tasks.count;
}

static void load_job(WorldLoad *load, Kind *kind, const Doc *entry, CastDef *cast) {
    Scope scope = director_job_scope(&kind->scope, false),
          of_area = director_job_scope(&kind->scope, true);
    JobKeys keys = {
        {names_intern(scope.names, entry->key), .reason = entry->key, .where = entry->key_where}};
    if (!keys_read(load->loader, entry, job_keys, "a job", &keys))
        return;
    if (!*keys.task || text_same(keys.task, "none")) {
        report_error(scope.report, doc_get(entry, "task")->where,
                     "a task must be a word other than 'none'; to remove a job, make it null");
        return;
    }
    keys.rule.task = add_task(&scope, cast, keys.task);
    keys.rule.when = keys.when ? expr_compile_doc(&scope, keys.when, VALUE_BOOL) : NULL;
    keys.rule.from = expr_compile_doc(&scope, keys.from, VALUE_NUMBER);
    keys.rule.to = keys.to ? expr_compile_doc(&scope, keys.to, VALUE_NUMBER) : NULL;
    keys.rule.weight = keys.weight ? expr_compile_doc(&of_area, keys.weight, VALUE_NUMBER) : NULL;
    if (keys.rule.cooldown_s > 0)
        keys.rule.ready_at = layout_add(
            &kind->layout,
            (Field){arena_printf(load->loader->scratch, "job_ready.%s", entry->key), FIELD_tick});
    LIST_PUSH_IN(scope.arena, cast->jobs, keys.rule);
}

void director_load_jobs(WorldLoad *load, Kind *kind, const Doc *jobs, CastDef *cast) {
    // A client may give these to any directed agent. Saves from 0.1.0 count on their order.
    static const char *const standard[] = {"sweep", "investigate", "roam", "ambush"};
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        add_task(&kind->scope, cast, standard[i]);
    DOC_EACH(entry, doc_is(jobs, DOC_MAP) ? jobs : NULL) {
        if (entry->type == DOC_NIL)
            continue;
        if (cast->jobs.count == DIRECTOR_MAX_JOBS) {
            report_error(load->loader->report, entry->key_where, "a kind may have at most %d jobs",
                         DIRECTOR_MAX_JOBS);
            break;
        }
        load_job(load, kind, entry, cast);
    }
    SORT(cast->jobs.items, cast->jobs.count, matters_more, NULL);
    Field *task = layout_find(&kind->layout, "job.task");
    task->choices = cast->tasks.items;
    task->limit = (uint32_t)cast->tasks.count;
}
