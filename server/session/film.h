// Scenes as a stream of bytes, each told by how it differs from the one before: a session's first
// layer. Poses have a stream of their own, since they compress best alone. The encoding is kept for
// ever; docs/session-format.md gives it.
#pragma once

#include "base/names.h"
#include "session/roster.h"

enum { FILM_MAX_AGENTS = 1 << 20, FILM_MAX_SENSES = 4096, FILM_SEEN_SLOTS = 16 };

// A frame's first byte in the minds stream.
enum { FILM_FULL = 1, FILM_ROSTER = 2, FILM_EVENTS = 4, FILM_DIRECTOR = 8 };
// The parts that follow an agent's place in it.
enum { FILM_STATUS = 1, FILM_DECISION = 2, FILM_PERCEPTS = 4, FILM_PATH = 8 };
// A pose is a byte with three bits each for how far x and y are from where they were heading.
enum { FILM_NEAR = 3, FILM_FAR = 7, FILM_CLIMBS = 64, FILM_TURNS = 128 };

// Which of a percept's values follow, since they differ from those last told at its index.
enum { FILM_SUBJECT = 1, FILM_MOVED = 2, FILM_ROSE = 4, FILM_LEVEL = 8, FILM_SENSE = 16 };

typedef struct {
    uint32_t id, at[3], step[2];
    uint16_t sense; // twice its index, plus 1 if visible; then plus 1, so that 0 is none
    uint8_t level;
} FilmSeen;

// What both ends remember of an agent, to predict from. The arithmetic wraps.
typedef struct {
    uint32_t id;
    uint32_t at[3], step[3], facing;
    bool known;
} FilmTrack;

// The same for its percepts. It is apart since it is large, and a raw writer has no use for it.
typedef struct {
    uint32_t id;
    FilmSeen seen[FILM_SEEN_SLOTS];
} FilmSights;

// Zero to start.
typedef struct {
    Roster tracks, sights;
    LIST(const char *) senses;
    uint32_t serial;
    Bytes events;
    // Copies percepts as they are in memory, which is quicker, and is only for a reader that is in
    // this process and keeps the definitions alive.
    bool raw;
} FilmWriter;

// Appends a frame. The first must be full, and so must the first after a change of definitions.
// A reader can start at any full frame.
void film_write(FilmWriter *writer, const Scene *scene, bool full, Bytes *poses, Bytes *minds);
void film_writer_free(FilmWriter *writer);

// Zero to start.
typedef struct {
    Scene scene;
    Roster held;
    LIST(SceneAgent) agents;
    LIST(const char *) senses;
    Names *names;
    Bytes director, scratch;
    Span events;
    Arena arena;
    uint32_t checked; // the serial up to which parts are known to be sound
    bool started;
    bool raw; // as the writer was
} FilmReader;

// Applies one frame from bytes that nobody trusts. After a failure, only a full frame will do.
bool film_read(FilmReader *reader, uint32_t tick, Reader *poses, Reader *minds);
// The scene so far, with its events; NULL if a part of it is not a sound MessagePack map.
// The bytes last given to film_read must still be there.
const Scene *film_scene(FilmReader *reader);
void film_reader_free(FilmReader *reader);

// One of a scene's MessagePack parts; NULL if it is empty or unsound.
const Doc *film_part(Arena *arena, Span part);
// A map's id or tick; 0 if it is missing or out of range.
uint32_t film_u32(const Doc *map, const char *key);
