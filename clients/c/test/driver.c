// The conformance script's driver for the C client.
#include <menace.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void start_entry(MenaceArgs *out, const char *what) {
    menace_put_list(out, NULL);
    menace_put_text(out, NULL, what);
}

static void log_event(MenaceArgs *out, const MenaceEvent *event) {
    if (event->type == MENACE_EVENT_STATE) {
        start_entry(out, "state");
        menace_put_int(out, NULL, event->tick);
        menace_put_id(out, NULL, event->agent);
        menace_put_text(out, NULL, event->as.state.from);
        menace_put_text(out, NULL, event->as.state.to);
        menace_end(out);
    }
    start_entry(out, "event");
    menace_put_value(out, NULL, event->fields);
}

static void log_news(MenaceArgs *out, const MenaceNews *news) {
    switch (news->type) {
    case MENACE_CONNECTED:
        start_entry(out, "connected");
        menace_put_value(out, NULL, menace_get(news->value, "rejoined"));
        break;
    case MENACE_DISCONNECTED:
        start_entry(out, "disconnected");
        menace_put_text(out, NULL, news->text);
        break;
    case MENACE_REPLY:
        start_entry(out, "reply");
        menace_put_int(out, NULL, news->code);
        if (news->code)
            menace_put_text(out, NULL, news->text);
        else
            menace_put_value(out, NULL, news->value);
        break;
    case MENACE_NOTIFICATION:
        start_entry(out, "notification");
        menace_put_text(out, NULL, news->text);
        menace_put_value(out, NULL, news->value);
        break;
    case MENACE_EVENT: log_event(out, news->event); break;
    case MENACE_FRAME: return;
    default:
        start_entry(out, news->type == MENACE_ADDED     ? "added"
                         : news->type == MENACE_REMOVED ? "removed"
                                                        : "action");
        menace_put_id(out, NULL, news->agent->id);
    }
    menace_end(out);
}

static void report_poll(MenaceArgs *out, MenaceClient *client) {
    menace_put_list(out, "log");
    for (const MenaceNews *news; (news = menace_poll(client));)
        log_news(out, news);
    menace_end(out);
    menace_put_bool(out, "connected", menace_state(client) == MENACE_STATE_CONNECTED);
    menace_put_bool(out, "closed", menace_state(client) == MENACE_STATE_CLOSED);
}

static void report_agent(MenaceArgs *out, const MenaceAgent *agent) {
    menace_put_map(out, NULL);
    menace_put_id(out, "id", agent->id);
    menace_put_point(out, "at", agent->at);
    menace_put_float(out, "facing", agent->facing);
    menace_put_text(out, "kind", agent->kind);
    menace_put_text(out, "name", agent->name);
    menace_put_bool(out, "alive", agent->alive);
    menace_put_float(out, "health", agent->health);
    menace_put_text(out, "doing", agent->doing);
    menace_put_id(out, "action", agent->action.id);
    menace_put_value(out, "status", agent->status);
    menace_put_value(out, "decision", agent->decision);
    menace_put_list(out, "percepts");
    for (size_t i = 0; i < agent->percept_count; i++) {
        menace_put_list(out, NULL);
        menace_put_id(out, NULL, agent->percepts[i].id);
        menace_put_text(out, NULL, agent->percepts[i].sense);
        menace_put_float(out, NULL, agent->percepts[i].level);
        menace_put_bool(out, NULL, agent->percepts[i].visible);
        menace_put_point(out, NULL, agent->percepts[i].at);
        menace_end(out);
    }
    menace_end(out);
    menace_put_list(out, "path");
    for (size_t i = 0; i < agent->path_count; i++)
        menace_put_point(out, NULL, agent->path[i]);
    menace_end(out);
    menace_end(out);
}

static void report_mirror(MenaceArgs *out, const MenaceMirror *mirror) {
    menace_put_int(out, "tick", mirror->tick);
    menace_put_value(out, "director", mirror->director);
    menace_put_list(out, "agents");
    for (size_t i = 0; i < mirror->count; i++)
        report_agent(out, mirror->agents[i]);
    menace_end(out);
}

static bool is(const MenaceValue *order, const char *key, const char *text) {
    return strcmp(menace_text(menace_get(order, key)), text) == 0;
}

static void report_axes(MenaceArgs *out, const MenaceValue *order) {
    MenaceAxes axes = is(order, "engine", "unity")     ? MENACE_UNITY
                      : is(order, "engine", "unreal")  ? MENACE_UNREAL
                      : is(order, "engine", "godot")   ? MENACE_GODOT
                      : is(order, "engine", "blender") ? MENACE_BLENDER
                                                       : menace_pixels(32);
    MenacePoint to = menace_to_engine(axes, menace_point(menace_get(order, "at")));
    double yaw = menace_yaw(axes, menace_float(menace_get(order, "facing")));
    menace_put_point(out, "to", to);
    menace_put_float(out, "yaw", yaw);
    menace_put_point(out, "at", menace_from_engine(axes, to));
    menace_put_float(out, "facing", menace_facing(axes, yaw));
}

static void forward_call(MenaceClient *client, const MenaceValue *order) {
    MenaceArgs *args = menace_begin(client, menace_text(menace_get(order, "method")));
    const MenaceValue *given = menace_get(order, "args");
    for (size_t i = 0; i < menace_count(given); i++)
        menace_put_value(args, given->items[i].key, &given->items[i]);
    if (is(order, "op", "call"))
        menace_call(client);
    else
        menace_notify(client);
}

static bool ask_level(MenaceClient *client, const MenaceValue *order) {
    const MenaceValue *args = menace_get(order, "args");
    MenacePoint from = menace_point(menace_get(args, "from")),
                to = menace_point(menace_get(args, "to"));
    if (is(order, "method", "path"))
        return menace_path(client, from, to, menace_get(args, "kind")->text);
    if (is(order, "method", "line"))
        return menace_line(client, from, to);
    return is(order, "method", "floor") &&
           menace_floor(client, menace_point(menace_get(args, "at")));
}

static void obey(MenaceArgs *out, MenaceClient *client, const MenaceValue *order) {
    const MenaceMirror *mirror = menace_mirror(client);
    if (is(order, "op", "poll")) {
        report_poll(out, client);
    } else if (is(order, "op", "mirror")) {
        report_mirror(out, mirror);
    } else if (is(order, "op", "clock")) {
        menace_put_float(out, "tick", mirror->draw_tick);
    } else if (is(order, "op", "pose")) {
        MenacePose pose = menace_pose_at(menace_agent(mirror, menace_id(menace_get(order, "id"))),
                                         menace_float(menace_get(order, "tick")));
        menace_put_point(out, "at", pose.at);
        menace_put_float(out, "facing", pose.facing);
    } else if (is(order, "op", "report")) {
        MenaceReport body = {
            menace_id(menace_get(order, "id")),
            {menace_point(menace_get(order, "at")), menace_float(menace_get(order, "facing"))}};
        menace_report(client, &body, 1);
        menace_put_bool(out, "sent", true);
    } else if (!ask_level(client, order)) {
        forward_call(client, order);
    }
}

static const MenaceValue *next_order(MenaceClient *control) {
    for (;;) {
        const MenaceNews *news = menace_poll(control);
        if (!news)
            menace_wait(control, 1);
        else if (news->type == MENACE_DISCONNECTED)
            exit(1);
        else if (news->type == MENACE_NOTIFICATION)
            return news->value;
    }
}

static MenaceClient *open_client(const MenaceValue *order) {
    MenaceLocalOptions local = MENACE_LOCAL_DEFAULTS;
    local.ticking = (int32_t)menace_int(menace_get(order, "ticking"));
    if (menace_get(order, "world")->type != MENACE_NIL)
        return menace_open_local(menace_text(menace_get(order, "world")), &local);
    return menace_open(&(MenaceOptions){.port = (int)menace_int(menace_get(order, "port")),
                                        .token = menace_get(order, "token")->text});
}

static void write_log(MenaceClient *client, const char *path) {
    static char log[1 << 20];
    FILE *file = fopen(path, "wb");
    if (file) {
        fwrite(log, 1, menace_log(client, log, sizeof log), file);
        fclose(file);
    }
}

int main(int count, char **words) {
    MenaceClient *control = menace_open(&(MenaceOptions){.port = atoi(words[count - 1])});
    MenaceClient *client = NULL;
    for (const MenaceValue *order; !is(order = next_order(control), "op", "quit");) {
        MenaceArgs *out = menace_begin(control, "done");
        if (is(order, "op", "open")) {
            menace_close(client);
            client = open_client(order);
        } else if (is(order, "op", "log")) {
            write_log(client, menace_text(menace_get(order, "path")));
        } else if (is(order, "op", "axes")) {
            report_axes(out, order);
        } else {
            obey(out, client, order);
        }
        menace_notify(control);
    }
    menace_close(client);
    menace_close(control);
    puts("DRIVER DONE");
    return 0;
}
