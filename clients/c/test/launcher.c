// The launcher's test game. tests/e2e/support/sidecar_fixtures.py says what it takes and prints.
#include <menace.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 32 };

int main(void) {
    static char text[4096];
    const char *path = getenv("LAUNCH");
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file)
        return 2;
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    const char *words[MAX_WORDS + 1] = {text};
    char *end = text;
    for (int i = 1; i < MAX_WORDS && (end = strchr(end, '\n')); i++) {
        *end = 0;
        words[i] = ++end;
    }
    if (!words[3])
        return 2;
    MenaceClient *client = menace_launch(&(MenaceSidecar){.start_seconds = strtod(words[0], NULL),
                                                          .program = *words[2] ? words[2] : NULL,
                                                          .world = words[3],
                                                          .options = words + 4});
    menace_subscribe(client, MENACE_TOPIC_POSES);
    menace_begin(client, "world");
    menace_call(client);
    bool joined = false, closed = false;
    while (!closed && !(joined && menace_mirror(client)->tick >= strtod(words[1], NULL))) {
        menace_wait(client, 1);
        for (const MenaceNews *news; (news = menace_poll(client)); fflush(stdout)) {
            const char *name = menace_text(menace_get(news->value, "name"));
            if (news->type == MENACE_LOG)
                printf("log %s\n", news->text);
            if (news->type == MENACE_REPLY && *name)
                joined = printf("joined %s\n", name);
            if (news->type == MENACE_DISCONNECTED && menace_state(client) == MENACE_STATE_CLOSED)
                closed = printf("closed %s\n", news->text);
        }
    }
    menace_close(client);
    if (!closed)
        puts("finished");
    return 0;
}
