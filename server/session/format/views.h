// Most of an event or a decision is the same as many others, so a file keeps that part once, as a
// shape. These views put them together again.
#pragma once

// Where the rest goes in an event's shape. JSON has no raw control characters of its own.
enum { SHAPE_TICK = 1, SHAPE_AGENT = 2, SHAPE_VALUE = 3 };

// The join with `event_ticks` does the work of an index by tick, with one row for a whole tick.
// The plus sign keeps SQLite from building such an index for each query.
#define EVENTS_VIEW \
    "VIEW events AS SELECT r.id AS id, t.tick AS tick, type, agent," \
    " replace(replace(replace(json, char(1), r.tick), char(2), ifnull(agent, 0)), char(3)," \
    " ifnull(value, '')) AS data FROM event_rows AS r" \
    " JOIN event_ticks AS t ON t.tick = +r.tick AND r.id BETWEEN t.first_id AND t.last_id" \
    " CROSS JOIN event_shapes AS s ON s.id = r.shape;"

#define DECISIONS_VIEW \
    "VIEW decisions AS SELECT tick, agent, doing, reason, rule, active" \
    " FROM decision_rows LEFT JOIN decision_shapes ON id = shape;"
