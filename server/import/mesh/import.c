// Runs assimp on a model's copy. These are the only files that it can open.
#include "base/text.h"
#include "import/mesh/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>
#include <uv.h>

typedef struct {
    struct aiFile file;
    Span bytes;
    size_t at;
} Stream;

static size_t stream_read(struct aiFile *file, char *into, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    size_t left = size ? (stream->bytes.size - stream->at) / size : 0;
    count = count < left ? count : left;
    memcpy(into, stream->bytes.data + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->at;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->bytes.size;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    size_t at = origin == aiOrigin_END ? stream->bytes.size - offset
                                       : offset + (origin == aiOrigin_CUR ? stream->at : 0);
    if (at > stream->bytes.size)
        return aiReturn_FAILURE;
    stream->at = at;
    return aiReturn_SUCCESS;
}

// In the arena, since assimp does not close every file that it opens.
static struct aiFile *stream_open(struct aiFileIO *files, const char *name, const char *mode) {
    Model *model = (Model *)files->UserData;
    Span bytes = bytes_span(text_ends_with(name, MODEL_BUFFER) ? &model->buffer : &model->copy);
    if (*mode != 'r' || !bytes.size ||
        !(text_ends_with(name, MODEL_BUFFER) || text_ends_with(name, model->copy_name)))
        return NULL;
    Stream *stream = ARENA_NEW(model->arena, Stream, 1);
    *stream = (Stream){{.ReadProc = stream_read,
                        .TellProc = stream_tell,
                        .FileSizeProc = stream_size,
                        .SeekProc = stream_seek},
                       bytes};
    return &stream->file;
}

static void stream_close(struct aiFileIO *files, struct aiFile *file) {
    (void)files, (void)file;
}

// assimp keeps its last error in one global.
static uv_once_t lock_made = UV_ONCE_INIT;
static uv_mutex_t lock;

static void make_lock(void) {
    if (uv_mutex_init(&lock))
        abort();
}

const struct aiScene *model_import(Model *model) {
    struct aiFileIO files = {stream_open, stream_close, (aiUserData)model};
    uv_once(&lock_made, make_lock);
    uv_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFileEx(model->copy_name, aiProcess_Triangulate, &files);
    if (!scene)
        report_error(model->report, model->job->where, "the model cannot be read: %s",
                     aiGetErrorString());
    uv_mutex_unlock(&lock);
    return scene;
}
