// Checks an OBJ file, and copies its vertices, faces and the names of its parts.
#include "import/mesh/model.h"

#include <ctype.h>
#include <string.h>

enum { MAX_FACE_CORNERS = 1024 }; // cutting a face into triangles takes worse than linear time

typedef struct {
    Model *model;
    Where where;
    long vertices, triangles;
    long highest;        // the last vertex that a face names,
    Where highest_where; // and where
    bool in_marker;      // an `o` that marks something takes in its `g` parts
} ObjReader;

static char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " \t"), *end = word + strcspn(word, " \t");
    *rest = end + (*end != 0);
    *end = 0;
    return *word && *word != '#' ? word : NULL;
}

static void copy_text(Bytes *copy, const char *text) {
    bytes_add(copy, text, strlen(text));
}

static bool too_many_vertices(Model *model, Where where) {
    return report_error(model->report, where, "there are more than %d vertices",
                        MODEL_MAX_VERTICES);
}

static bool too_many_triangles(Model *model, Where where) {
    return report_error(model->report, where, "there are more than %d triangles",
                        MESH_MAX_TRIANGLES);
}

static bool copy_vertex(ObjReader *reader, char *rest) {
    Model *model = reader->model;
    if (++reader->vertices > MODEL_MAX_VERTICES)
        return too_many_vertices(model, reader->where);
    copy_text(&model->copy, "v");
    for (int i = 0; i < 3; i++) {
        char *word = next_word(&rest), *end = NULL;
        if (!word)
            return report_error(model->report, reader->where,
                                "a vertex needs three numbers; is the file cut short?");
        // Some exporters follow the computer's locale.
        char *comma = strchr(word, ',');
        if (comma)
            *comma = '.';
        double value = strtod(word, &end);
        if (*end || !(fabs(value) < 1e18))
            return report_error(model->report, reader->where, "'%.40s' is not a coordinate", word);
        copy_text(&model->copy, " ");
        // assimp's own parser takes only the plainest forms.
        if (strlen(word) < 16 && !word[strspn(word, "-0123456789.")] && strchr(word, '.') != word &&
            end[-1] != '.' && strncmp(word, "-.", 2) != 0)
            copy_text(&model->copy, word);
        else
            bytes_printf(&model->copy, "%.9e", value);
    }
    copy_text(&model->copy, "\n");
    return true;
}

static bool copy_face(ObjReader *reader, char *rest) {
    Model *model = reader->model;
    int corners = 0;
    copy_text(&model->copy, "f");
    for (char *word, *end; (word = next_word(&rest)); corners++) {
        long index = strtol(word, &end, 10);
        index = index < 0 ? reader->vertices + 1 + index : index;
        if ((*end && *end != '/') || index < 1)
            return report_error(model->report, reader->where, "'%.40s' names no vertex", word);
        if (index > reader->highest) {
            reader->highest = index;
            reader->highest_where = reader->where;
        }
        bytes_printf(&model->copy, " %ld", index);
    }
    copy_text(&model->copy, "\n");
    if (corners < 3)
        return report_error(model->report, reader->where,
                            "a face needs three corners; is the file cut short?");
    if (corners > MAX_FACE_CORNERS)
        return report_error(model->report, reader->where,
                            "a face has more than %d corners; export it as triangles",
                            MAX_FACE_CORNERS);
    reader->triangles += corners - 2;
    return reader->triangles <= MESH_MAX_TRIANGLES || too_many_triangles(model, reader->where);
}

static const char *trimmed(char *text) {
    for (size_t size = strlen(text); size && strchr(" \t", text[size - 1]);)
        text[--size] = 0;
    return text + strspn(text, " \t");
}

static bool start_part(ObjReader *reader, const char *name, bool object) {
    Model *model = reader->model;
    if (!object && reader->in_marker)
        return true;
    if (model->nodes.count == MODEL_MAX_NODES)
        return report_error(model->report, reader->where, "there are more than %d objects",
                            MODEL_MAX_NODES);
    ModelNode node = {name, reader->where};
    if (object) {
        Meaning meaning = model_meaning(model, &node, true);
        reader->in_marker = meaning.role != ROLE_NONE;
    }
    bytes_printf(&model->copy, "o %zu\n", model->nodes.count);
    LIST_PUSH_IN(model->arena, model->nodes, node);
    return true;
}

static bool copy_line(ObjReader *reader, char *rest) {
    const char *word = next_word(&rest);
    if (!word)
        return true;
    if (!strcmp(word, "v"))
        return copy_vertex(reader, rest);
    if (!strcmp(word, "f"))
        return copy_face(reader, rest);
    if (!strcmp(word, "o") || !strcmp(word, "g"))
        return start_part(reader, trimmed(rest), *word == 'o');
    if (!strcmp(word, "usemtl"))
        copy_text(&reader->model->copy, model_is_glass(rest) ? "usemtl glass\n" : "usemtl solid\n");
    return true;
}

// Refuses most files that are too large before they are decoded and copied. It may count too few.
static bool is_within_limits(Model *model) {
    const Span file = model->job->file->bytes;
    Where where = {model->job->where.file, 1, 1};
    long vertices = 0, triangles = 0;
    for (size_t at = 0; at + 1 < file.size; at++, where.line++) {
        const uint8_t *line = file.data + at;
        vertices += line[0] == 'v' && line[1] == ' ';
        if (line[0] == 'f' && line[1] == ' ') {
            triangles -= 2;
            for (; at + 1 < file.size && file.data[at] != '\n' && file.data[at] != '#'; at++)
                triangles += file.data[at] == ' ' && isdigit(file.data[at + 1]);
        }
        if (vertices > MODEL_MAX_VERTICES)
            return too_many_vertices(model, where);
        if (triangles > MESH_MAX_TRIANGLES)
            return too_many_triangles(model, where);
        while (at < file.size && file.data[at] != '\n')
            at++;
    }
    return true;
}

bool model_copy_obj(Model *model) {
    if (!is_within_limits(model))
        return false;
    char *text = job_text(model->job, model->job->file);
    ObjReader reader = {model, {model->job->where.file, 1, 1}};
    model->copy_name = "level.obj";
    if (!text || !start_part(&reader, "", false))
        return false;
    while (*text) {
        char *line = text;
        int lines = 1;
        // A backslash joins a line to the next.
        for (; *(text += strcspn(text, "\n")) && text > line && text[-1] == '\\' && *line != '#';
             lines++)
            text[-1] = text[0] = ' ';
        if (*text)
            *text++ = 0;
        if (!copy_line(&reader, line))
            return false;
        reader.where.line += lines;
    }
    if (reader.highest > reader.vertices)
        return report_error(model->report, reader.highest_where,
                            "this face names vertex %ld, but there are only %ld", reader.highest,
                            reader.vertices);
    return reader.triangles || report_error(model->report, model->job->where,
                                            "there are no faces, so there is no walkable floor");
}
