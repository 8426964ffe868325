// What a level's characters, objects and nodes stand for: spawns, places, routes, zones and links,
// written in a world file's own form.
#pragma once

#include "import/job.h"
#include "space/polygon.h"

enum { MARKUP_MAX_MARKERS = 100000 };

typedef enum {
    ROLE_NONE, // nothing that this world knows
    ROLE_IGNORE,
    ROLE_TERRAIN,
    ROLE_SPAWN,
    ROLE_PLACE,
    ROLE_ROUTE,
    ROLE_ZONE,
    ROLE_LINK,
} Role;

typedef struct {
    Role role;
    const char
        *word; // the kind, the place's or link's type, or the route's or zone's name; may be NULL
    Terrain terrain;
    const Doc *entry; // the world's own map for it, whose other keys go into the spawn or place
} Meaning;

// Positions are the world's, in metres.
typedef struct {
    const char *name; // may be NULL
    Where where;
    const Doc *properties;
    Vec3 at;
    bool sized; // it fills `box`
    Box box;
    const Vec3 *line; // a route's points, or a link's ends; with a spawn, the route that it follows
    size_t line_count;
    bool turned;
    float facing_deg;
    Polygon outline; // its shape from above, unless that is a box along x and y
} Marker;

// A value of `legend` or `objects`. Reports one that means nothing.
Meaning markup_entry(LevelJob *job, const Doc *entry);
// An object's class, by `objects` and then by the usual words. A `kind` property outranks it.
Meaning markup_class(LevelJob *job, const char *class_name, const Doc *properties);
// Whether things of a kind stand in the way, so that their size matters.
bool markup_is_solid(const LevelJob *job, const char *kind);
// How far the box of something with this rotation is turned, and so along which axes its size is
// to be measured.
float markup_turn_deg(const LevelJob *job, const Meaning *meaning, const Doc *properties,
                      float rotation_deg);
void markup_add_surface(LevelJob *job, const char *name, Box box);
void markup_add(LevelJob *job, const Meaning *meaning, const Marker *marker);
// Says, once for each class, that its objects were left out.
void markup_skip(LevelJob *job, const char *class_name, Where where);
