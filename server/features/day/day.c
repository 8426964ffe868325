// The clock of the day.
#include "features/features.h"
#include "load/section.h"
#include "sim/tick/inputs.h"

typedef struct {
    float length_s, start_h;
    uint32_t offset; // in the world's row, of the hours by which a game has moved the clock
} Day;

static const Key day_keys[] = {
    KEY(Day, length_s, "length", KEY_NUMBER,
        "Seconds that a day lasts. With 0, only the call `set_hour` moves the clock.", "1440",
        .most = 1e7),
    KEY(Day, start_h, "start", KEY_NUMBER, "The hour at which the world begins.", "8", .most = 24),
    {0},
};

static void read_world(WorldLoad *load) {
    Day *day = ARENA_NEW(&load->defs->arena, Day, 1);
    keys_read(load->loader, doc_get(load->world, "day"), day_keys, "`day`", day);
    day->offset = layout_add(&load->defs->layout, (Field){"day.shift", FIELD_f32});
    load->defs->features[FEATURE_day] = day;
}

// Since the first day's midnight. In a double, since a float would lose the minutes within a year.
static double hours(const Defs *defs, const uint8_t *world_row, Tick now) {
    const Day *day = defs->features[FEATURE_day];
    double passed = day->length_s > 0 ? 24.0 * now / defs->rate / day->length_s : 0;
    return day->start_h + passed + *ROW_AT(const float, world_row, day->offset);
}

static float wrap_hour(double hour) {
    float wrapped = (float)(hour - 24 * floor(hour / 24));
    return wrapped >= 0 && wrapped < 24 ? wrapped : 0;
}

QUERY(ask_hour) {
    return cell_number(wrap_hour(hours(self->defs, self->board, self->mind.now)));
}

QUERY(ask_number) {
    return cell_number((float)floor(hours(self->defs, self->board, self->mind.now) / 24) + 1);
}

QUERY(ask_between) {
    double from = args[0].number, span = args[1].number - from;
    return cell_bool(span >= 24 || wrap_hour(hours(self->defs, self->board, self->mind.now) -
                                             from) < wrap_hour(span));
}

static const QueryDef queries[] = {
    {"day.hour",
     VALUE_NUMBER,
     {0},
     ask_hour,
     "The time of day, from 0 up to 24.",
     .words = "the hour is #"},
    {"day.number",
     VALUE_NUMBER,
     {0},
     ask_number,
     "Which day it is, from 1.",
     .words = "it is day #"},
    {"day.between",
     VALUE_BOOL,
     {VALUE_NUMBER, VALUE_NUMBER},
     ask_between,
     "Whether the time of day is from one hour up to another, which may be past midnight.",
     "from, to",
     .words = "the hour is between $1 and $2|the hour is not between $1 and $2"},
    {0},
};

// To the nearest such hour, so that a game which keeps the clock right never adds a day by it.
static void apply_set_hour(const Request *request, Self *self) {
    (void)self;
    const World *world = request->world;
    const Day *day = world->defs->features[FEATURE_day];
    double change = request_number(doc_get(request->args, "hour"), 0, 24, 0) -
                    hours(world->defs, world->row, world->clock.now);
    *ROW_AT(float, world->row, day->offset) += wrap_hour(change + 12) - 12;
}

static const InputDef inputs[] = {{"set_hour", false, NULL, apply_set_hour}, {0}};

static const LoadSection day_section = {
    .world_keys =
        (const Key[]){
            {"day", KEY_STRUCT, .doc = "The clock that `day.hour` reads.", .keys = day_keys}, {0}},
    .world = read_world};

const Feature day_feature = {
    .name = "day", .keys = &day_section, .queries = queries, .inputs = inputs};
