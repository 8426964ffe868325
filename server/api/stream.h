// One subscriber's frames: what it asked for, what it has been told, and the events that it is
// still owed. proto/guide.md gives the encoding. Nothing here knows of sockets.
#pragma once

#include "api/past_events.h"
#include "sim/view/scene.h"

typedef enum {
    TOPIC_POSES = 1,
    TOPIC_PERCEPTS = 2,
    TOPIC_DECISIONS = 4,
    TOPIC_EVENTS = 8,
    TOPIC_DIRECTOR = 16,
    TOPIC_PATHS = 32,
    TOPIC_ALL = 63,
} Topic;

// 0 if there is no such topic.
uint32_t stream_topic(const char *name);

typedef struct {
    uint32_t topics;
    bool near;
    Vec2 centre;
    uint32_t centre_id; // an agent for the centre to follow, or 0
    float radius_m;
    bool for_godot; // as godot_frame.h encodes them
} StreamFilter;

// What a server's streams share, so that nothing is worked out twice: streams that ask for the same
// thing at the same ticks have their frame encoded once. It must outlive them.
typedef struct StreamHub StreamHub;

StreamHub *stream_hub_new(void);
void stream_hub_free(StreamHub *hub);
// Adds a scene's events to those that are kept for clients who may come back.
void stream_hub_keep_events(StreamHub *hub, const Scene *scene, PastEvents *past,
                            size_t most_bytes);

typedef struct Stream Stream;

Stream *stream_new(StreamHub *hub);
void stream_free(Stream *stream);
// The SceneParts that its frames are made from.
uint32_t stream_scene_parts(const Stream *stream);
// The next frame is a full one. Events that are owed stay owed.
void stream_set_filter(Stream *stream, StreamFilter filter);
void stream_restart(Stream *stream);
// Call it after every tick, whether or not a frame follows. `client` gets its own events anywhere.
void stream_hold_events(Stream *stream, const Scene *scene, uint32_t client);
// For a client that is back: holds the events since a tick, as its filter would have.
void stream_hold_past_events(Stream *stream, const Scene *scene, uint32_t client,
                             const PastEvents *past, uint32_t after_tick);
bool stream_takes_events(const Stream *stream);
size_t stream_held_bytes(const Stream *stream);
// Appends a frame's map: all that has changed since the last one.
void stream_write_frame(Stream *stream, const Scene *scene, Bytes *out);

// Appends the map of one full frame, with that tick's events. Safe on any thread.
void stream_write_full_frame(const Scene *scene, uint32_t topics, Bytes *out);
