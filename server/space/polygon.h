// A shape seen from above, which narrows a box: a zone that was drawn round, bent or at an angle.
#pragma once

#include "base/random.h"
#include "space/boxes.h"

enum { POLYGON_MAX_CORNERS = 1024 };

// It may be concave, and may cross itself. With no corners it narrows nothing.
typedef struct {
    const Vec2 *corners;
    uint32_t count;
} Polygon;

bool polygon_holds(Polygon polygon, Vec3 at);
// Where its sides cross the line at `y`, from left to right, so that it is inside between each
// pair. `crossings` needs room for one for each corner.
size_t polygon_crossings(Polygon polygon, float y, float *crossings);
// A point drawn evenly from the part of a box that is in the polygon; false if none was found.
bool polygon_draw(Polygon polygon, Box box, Random *random, Vec3 *at);
// Covers that part with boxes, for what knows no other shape. They follow a slanting side in steps
// of half a metre, or of a 1,024th of a vast box. It stops once `visit` returns false.
void polygon_boxes(Polygon polygon, Box box, bool (*visit)(void *context, Box box), void *context);
// The corners of a box that is turned about its middle.
Polygon polygon_of_box(Box box, float turn_deg, Vec2 corners[4]);
Box polygon_bounds(Polygon polygon, float low_z, float high_z);
