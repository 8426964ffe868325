// What the scene encoder and decoder share. A frame stores how a scene differs from the one before.
// Poses have a stream of their own, since they compress best alone. The encoding is kept for
// ever; docs/session-format.md gives it.
#pragma once

#include "sim/view/scene.h"

enum { CODEC_MAX_AGENTS = 1 << 20, CODEC_MAX_SENSES = 4096, CODEC_PERCEPT_SLOTS = 16 };

// A frame's first byte in the minds stream.
enum { CODEC_FULL = 1, CODEC_IDS = 2, CODEC_EVENTS = 4, CODEC_DIRECTOR = 8 };
// From format 2: percepts are guessed.
enum { CODEC_GUESSES = 16 };
// The parts that follow an agent's place in it.
enum { CODEC_STATUS = 1, CODEC_DECISION = 2, CODEC_PERCEPTS = 4, CODEC_PATH = 8 };
// A pose is predicted from the last step, and its first byte has three bits each for the error in x
// and y: the error plus CODEC_NEAR, or CODEC_FAR if a number follows.
enum { CODEC_NEAR = 3, CODEC_FAR = 7, CODEC_CLIMBS = 64, CODEC_TURNS = 128 };

// Which of a percept's values follow, since they differ from those last stored at its index.
enum { CODEC_SUBJECT = 1, CODEC_MOVED = 2, CODEC_ROSE = 4, CODEC_LEVEL = 8, CODEC_SENSE = 16 };
// From format 2: it is where its subject is, or was a tick ago; it was last told at another index.
enum { CODEC_ON_SUBJECT = 32, CODEC_BEHIND_SUBJECT = 64, CODEC_SHIFTED = 128 };

typedef struct {
    uint32_t id, at[3], step[2];
    uint16_t sense; // twice its index, plus 1 if visible; then plus 1, so that 0 is none
    uint8_t level;
    uint32_t history; // four bits for each of its last eight changes
} PerceptTrack;

// A percept's change is its flags, with the change of its level as a second byte. Percepts follow
// and fade in a few patterns, so both ends guess that a change will be the one that has lately come
// after the same history, in any percept. Only a wrong guess is stored, and a byte says which of
// the next eight are.
enum { CODEC_GUESS_BITS = 14, CODEC_GUESS_GROUP = 8, CODEC_MOST_TRUST = 3 };
typedef struct {
    uint16_t change;
    uint8_t trust; // how many wrong guesses it outlasts
} PerceptGuess;

typedef struct {
    PerceptGuess after[1 << CODEC_GUESS_BITS];
} PerceptGuesses;

static inline PerceptGuess *codec_guess(PerceptGuesses *guesses, const PerceptTrack *seen) {
    return &guesses->after[seen->history * 0x9e3779b1u >> (32 - CODEC_GUESS_BITS)];
}

static inline void codec_learn(PerceptGuess *guess, uint16_t change) {
    if (change == guess->change)
        guess->trust += guess->trust < CODEC_MOST_TRUST;
    else if (guess->trust)
        guess->trust--;
    else
        guess->change = change;
}

static inline uint32_t codec_history_with(uint32_t history, uint16_t change) {
    return history << 4 | change * 0x9e3779b1u >> 28;
}

// What both ends remember of an agent, to predict from. Unsigned, so that overflow wraps.
typedef struct {
    uint32_t id;
    uint32_t at[3], step[3], facing;
    bool known;
} PoseTrack;

// The same for its percepts. It is apart since it is large.
typedef struct {
    uint32_t id;
    PerceptTrack seen[CODEC_PERCEPT_SLOTS];
} PerceptTracks;

// Where an agent is in a scene's list; its count if it is not there.
static inline uint32_t codec_index_of(const Scene *scene, uint32_t id) {
    // Ids are often consecutive.
    uint32_t low = scene->count ? id - scene->agents[0].id : 0;
    if (low < scene->count && scene->agents[low].id == id)
        return low;
    low = 0;
    for (uint32_t span = scene->count; span > 1; span -= span / 2)
        low += scene->agents[low + span / 2].id <= id ? span / 2 : 0;
    return low < scene->count && scene->agents[low].id == id ? low : scene->count;
}
