// Joins a world, walks a player towards whatever moves, and prints who notices it.
// It compiles as C or as C++:
//
//     cc hunted.c $(pkg-config --cflags --libs menace) -o hunted && ./hunted [PORT]
#include <menace.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double WALK_M_PER_S = 2;

static const MenaceAgent *nearest_thinker(const MenaceMirror *mirror, MenacePoint from) {
    const MenaceAgent *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < mirror->count; i++) {
        const MenaceAgent *agent = mirror->agents[i];
        double distance = hypot(agent->at.x - from.x, agent->at.y - from.y);
        if (agent->alive && agent->doing[0] && !agent->owner && distance < least) {
            nearest = agent;
            least = distance;
        }
    }
    return nearest;
}

static void walk(MenaceClient *client, const MenaceAgent *me) {
    const MenaceAgent *goal = nearest_thinker(menace_mirror(client), me->at);
    if (!goal)
        return;
    double angle = atan2(goal->at.y - me->at.y, goal->at.x - me->at.x);
    MenaceArgs *args = menace_begin(client, "move");
    menace_put_id(args, "id", me->id);
    menace_put_xy(args, "velocity", WALK_M_PER_S * cos(angle), WALK_M_PER_S * sin(angle));
    menace_notify(client);
}

// Where a creature stands is sure to be floor.
static uint32_t join(MenaceClient *client) {
    MenacePoint origin = {0, 0, 0};
    const MenaceAgent *host = nearest_thinker(menace_mirror(client), origin);
    if (!host)
        return 0;
    MenaceArgs *args = menace_begin(client, "spawn");
    menace_put_text(args, "kind", "player");
    menace_put_point(args, "at", host->at);
    menace_put_bool(args, "linger", true);
    return menace_call(client);
}

static bool perceives(const MenaceAgent *agent, MenaceId subject) {
    for (size_t i = 0; i < agent->percept_count; i++)
        if (agent->percepts[i].id == subject)
            return true;
    return false;
}

typedef struct {
    uint32_t spawn_call;
    MenaceId me;
    bool over;
} Game;

static void on_event(Game *game, const MenaceEvent *event, const MenaceAgent *agent) {
    if (event->type == MENACE_EVENT_STATE && agent && perceives(agent, game->me))
        printf("tick %u: a %s knows of you, and goes to %s\n", event->tick, agent->kind,
               event->as.state.to);
    if (event->type == MENACE_EVENT_DEATH && event->agent == game->me) {
        printf("tick %u: you died of %s\n", event->tick, event->as.death.cause);
        game->over = true;
    }
}

static void on_news(Game *game, MenaceClient *client, const MenaceNews *news) {
    const MenaceAgent *me = menace_agent(menace_mirror(client), game->me);
    switch (news->type) {
    case MENACE_CONNECTED:
        if (!menace_bool(menace_get(news->value, "rejoined")))
            game->me = game->spawn_call = 0;
        break;
    case MENACE_DISCONNECTED:
        fprintf(stderr, "%s\n", news->text);
        game->over = menace_state(client) == MENACE_STATE_CLOSED;
        break;
    case MENACE_REPLY:
        if (news->code > MENACE_OK)
            fprintf(stderr, "%s\n", news->text);
        if (news->call == game->spawn_call)
            game->me = menace_id(menace_get(news->value, "id"));
        break;
    case MENACE_EVENT: on_event(game, news->event, news->agent); break;
    case MENACE_FRAME:
        if (!game->spawn_call)
            game->spawn_call = join(client);
        if (me && me->alive)
            walk(client, me);
        break;
    default: break;
    }
}

int main(int count, char **words) {
    MenaceOptions options = {NULL, count > 1 ? atoi(words[1]) : 0, getenv("MENACE_TOKEN"), NULL};
    MenaceClient *client = menace_open(&options);
    if (!client)
        return 1;
    menace_subscribe(client, MENACE_TOPIC_POSES | MENACE_TOPIC_PERCEPTS | MENACE_TOPIC_DECISIONS |
                                 MENACE_TOPIC_EVENTS);
    Game game = {0, 0, false};
    while (!game.over) {
        for (const MenaceNews *news; (news = menace_poll(client));)
            on_news(&game, client, news);
        fflush(stdout);
        menace_wait(client, 0.1); // a game would draw its frame here instead
    }
    bool refused = menace_state(client) == MENACE_STATE_CLOSED;
    menace_close(client);
    return refused;
}
