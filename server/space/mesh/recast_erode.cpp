#include <recastnavigation/Recast.h>

#include <algorithm>
#include <vector>

extern "C" {
#include "space/mesh/recast_erode.h"
}

namespace {

using Flags = std::vector<unsigned char>; // one for each span

struct Erosion {
    rcContext &context;
    const rcHeightfield *solid;
    rcCompactHeightfield *open;
    int radius;
    int side = open->width, climb = open->walkableClimb, headroom = open->walkableHeight;

    template <typename Visit> void each_span(Visit visit) const {
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                const rcCompactCell &cell = open->cells[x + y * side];
                for (int i = cell.index; i < cell.index + cell.count; i++)
                    visit(x, y, i);
            }
    }

    // Marks the spans that are within so many steps of a marked one. Steps along x and along y come
    // in pairs, so that a diagonal is as short as a side.
    void spread(Flags &marked, int steps) const {
        for (int pass = 0; pass < 2 * steps; pass++) {
            const Flags before = marked;
            each_span([&](int x, int y, int i) {
                for (int way = pass % 2; way < 4 && !marked[i]; way += 2) {
                    int layer = rcGetCon(open->spans[i], way);
                    int next = x + rcGetDirOffsetX(way) + (y + rcGetDirOffsetY(way)) * side;
                    marked[i] =
                        layer != RC_NOT_CONNECTED && before[open->cells[next].index + layer];
                }
            });
        }
    }

    bool has_elbow_room(int x, int y, int floor) const {
        for (int row = std::max(y - radius, 0); row <= std::min(y + radius, side - 1); row++)
            for (int column = std::max(x - radius, 0); column <= std::min(x + radius, side - 1);
                 column++)
                for (const rcSpan *span = solid->spans[column + row * side]; span;
                     span = span->next)
                    if (span->smax > floor + climb && span->smin < floor + headroom &&
                        (column - x) * (column - x) + (row - y) * (row - y) <= radius * radius)
                        return false;
        return true;
    }

    // A body keeps its radius from a wall, but can stand much nearer to a drop. Where that is all
    // the floor there is, it is kept as a perch, and carried on to any proper floor at its ends.
    bool erode() {
        int toes = std::max((radius + 1) / 2 - 1, 0), count = open->spanCount;
        const Flags whole(open->areas, open->areas + count);
        if (!rcErodeWalkableArea(&context, toes, *open))
            return false;
        const Flags underfoot(open->areas, open->areas + count);
        std::copy(whole.begin(), whole.end(), open->areas);
        if (!rcErodeWalkableArea(&context, radius, *open))
            return false;
        // Floor that is only a cell or two across makes no polygon, and so does not count.
        const Flags proper(open->areas, open->areas + count);
        if (!rcErodeWalkableArea(&context, 1, *open))
            return false;
        Flags beside(open->areas, open->areas + count), perch(count);
        std::copy(proper.begin(), proper.end(), open->areas);
        spread(beside, radius - toes + 2);
        bool any = false;
        each_span([&](int x, int y, int i) {
            // What lies beyond the border is unknown, and looks like a drop.
            bool known = std::min(std::min(x, y), side - 1 - std::max(x, y)) > 2 * radius + 1;
            perch[i] =
                known && underfoot[i] && !beside[i] && has_elbow_room(x, y, open->spans[i].y);
            any = any || perch[i];
        });
        spread(perch, any ? radius - toes + 2 : 0);
        each_span([&](int x, int y, int i) {
            if (perch[i] && underfoot[i] && !open->areas[i] &&
                has_elbow_room(x, y, open->spans[i].y))
                open->areas[i] = RECAST_PERCH_AREA;
        });
        return true;
    }
};

} // namespace

bool recast_erode(rcContext *context, const rcHeightfield *solid, rcCompactHeightfield *open,
                  int radius) {
    return Erosion{*context, solid, open, radius}.erode();
}
