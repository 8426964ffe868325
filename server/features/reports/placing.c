#include "features/reports/placing.h"

#include "features/game/game.h"
#include "features/reports/pose_report.h"
#include "sim/state/presence.h"

#include <string.h>

// `move` is exact, as a script would have it. `poses` is for a game's physics, and is more lenient.
static const float MOVE_SLACK_M = 0.35f, MOVE_LEASH_M = 0.05f;
static const float POSES_SLACK_M = 1, POSES_LEASH_M = 1;
static const float FURTHEST_M = 1e7f;

typedef struct {
    float x, y, z, facing_deg;
} PackedPose;

static SimResult read_destination(const Request *request, Vec3 *at) {
    const Doc *to = doc_get(request->args, "to");
    SimResult result = request_point(request, to, false, at);
    if (result || request->kind->body.type != BODY_CREATURE ||
        pose_report_settle(request->world->space, at, to->count > 2, MOVE_SLACK_M))
        return result;
    return request_fail(request, SIM_BAD_ARGUMENT, "[%g, %g] is inside a wall, or off the level",
                        at->x, at->y);
}

SimResult placing_check_move(const Request *request) {
    const Doc *to = doc_get(request->args, "to"), *velocity = doc_get(request->args, "velocity");
    Vec3 speed;
    bool creature = request->kind->body.type == BODY_CREATURE;
    const Presence *agent =
        world_presence(request->world, inputs_find(request->world, request->args, NULL));
    if (agent && agent->tags & TAG(dead) && creature)
        return request_fail(request, SIM_REFUSED, "that agent is dead");
    if (to && velocity)
        return request_fail(request, SIM_BAD_ARGUMENT, "give `to` or `velocity`, not both");
    if (velocity && (!creature || !doc_point(velocity, &speed) || vec3_length(speed) > 1000))
        return request_fail(request, SIM_BAD_ARGUMENT,
                            "`velocity` is for creatures, and may be at most 1000 metres a second");
    return to ? read_destination(request, &(Vec3){0}) : SIM_OK;
}

void placing_apply_move(const Request *request, Self *self) {
    PoseReport report = pose_report_read(self->defs, request->args);
    report.leash_m = MOVE_LEASH_M;
    if (game_ignores(self))
        return;
    if (doc_get(request->args, "to") && read_destination(request, &report.at) == SIM_OK)
        pose_report_place(self, &report);
    else
        pose_report_drive(self, &report);
}

static Span bytes_at(const Request *request, const char *key) {
    const Doc *doc = doc_get(request->args, key);
    return doc_is(doc, DOC_BYTES) ? (Span){(const uint8_t *)doc->text, doc->count} : (Span){0};
}

// Every system that Menace runs on is little-endian, as the packed form is.
static PackedPose packed_pose(Span packed, size_t index) {
    PackedPose pose = {0};
    if (packed.data)
        memcpy(&pose, packed.data + index * sizeof pose, sizeof pose);
    return pose;
}

SimResult placing_check_poses(const Request *request) {
    Span ids = bytes_at(request, "ids"), packed = bytes_at(request, "packed");
    size_t count = packed.size / sizeof(PackedPose);
    if (!doc_get(request->args, "agents") && !doc_get(request->args, "ids") && !packed.size)
        return request_fail(request, SIM_BAD_ARGUMENT, "give `agents`, or `ids` and `packed`");
    if (packed.size % sizeof(PackedPose) || ids.size != count * sizeof(uint32_t))
        return request_fail(
            request, SIM_BAD_ARGUMENT,
            "each body takes 4 bytes of `ids` and 16 of `packed`, but they have %zu and %zu",
            ids.size, packed.size);
    for (size_t i = 0; i < count; i++) {
        PackedPose pose = packed_pose(packed, i);
        if (!(fabsf(pose.x) <= FURTHEST_M && fabsf(pose.y) <= FURTHEST_M) ||
            fabsf(pose.z) > FURTHEST_M || fabsf(pose.facing_deg) > 1e9f)
            return request_fail(
                request, SIM_BAD_ARGUMENT,
                "pose %zu of `packed` is out of range, or its x or y is not a number", i);
    }
    DOC_EACH(report, doc_get(request->args, "agents")) {
        if (!doc_point(doc_get(report, "at"), &(Vec3){0}))
            return request_fail(request, SIM_BAD_ARGUMENT,
                                "a position is needed: [x, y] or [x, y, z]");
    }
    return SIM_OK;
}

// A pose for an agent that has gone, or that another client holds, is passed over.
static void place(const Request *request, Handle handle, PoseReport *report, bool has_height) {
    World *world = request->world;
    if (!handle)
        return;
    Self self = world_self(world, handle_slot(handle));
    // One that is away, as in a duct, is not on the floor, and only its holder can move it.
    bool away = self.agent->tags & TAG(away), driven = body_is_driven(&self);
    if (game_ignores(&self) || (driven ? self.agent->driver != request->client : away))
        return;
    if (self.kind->body.type == BODY_CREATURE && !away)
        pose_report_settle(world->space, &report->at, has_height, POSES_SLACK_M);
    else if (!has_height)
        space_floor(world->space, report->at, true, &report->at);
    report->leash_m = POSES_LEASH_M;
    pose_report_place(&self, report);
    world_refresh(world, self.slot);
}

void placing_apply_poses(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    Span ids = bytes_at(request, "ids"), packed = bytes_at(request, "packed");
    for (size_t i = 0; i < ids.size / sizeof(uint32_t); i++) {
        uint32_t id;
        memcpy(&id, ids.data + i * sizeof id, sizeof id);
        PackedPose pose = packed_pose(packed, i);
        PoseReport report = {.at = {pose.x, pose.y, isnan(pose.z) ? 0 : pose.z},
                             .facing_deg = pose.facing_deg,
                             .velocity = point_none()};
        place(request, world_find(world, id), &report, !isnan(pose.z));
    }
    DOC_EACH(entry, doc_get(request->args, "agents")) {
        PoseReport report = pose_report_read(world->defs, entry);
        int numbers = doc_point(doc_get(entry, "at"), &report.at);
        place(request, inputs_find(world, entry, NULL), &report, numbers > 2);
    }
}
