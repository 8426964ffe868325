#include "soak/html.h"

#include "base/text.h"

#include <string.h>

static const char STYLE[] =
    ":root{color-scheme:light dark}body{font:15px/1.5 system-ui;max-width:62rem;margin:2rem auto;"
    "padding:0 1rem}table{border-collapse:collapse}td,th{padding:.15rem 1.5rem .15rem 0;"
    "text-align:left;border-bottom:1px solid #8884}.failure{border-left:4px solid #d43;"
    "padding-left:.8rem;margin:.8rem 0}pre{margin:.3rem "
    "0;overflow:auto}.bars{height:20px;fill:#58c;"
    "display:block}figure{display:inline-block;width:47%;margin:0 2% 0 0}.map{background:#8882}"
    ".wall{fill:#777}circle{fill:#e42;opacity:.7}";

void html_add_text(Bytes *out, const char *text) {
    Arena arena = {0};
    for (const char *c = text_printable(&arena, text); *c; c++) {
        if (strchr("<>&\"'", *c))
            bytes_printf(out, "&#%d;", *c);
        else
            bytes_add(out, c, 1);
    }
    arena_free(&arena);
}

void html_add_between(Bytes *out, const char *before, const char *text, const char *after) {
    bytes_printf(out, "%s", before);
    html_add_text(out, text);
    bytes_printf(out, "%s", after);
}

void html_add_walls(Bytes *out, const Doc *rows) {
    bytes_printf(out, "<path class=wall d='");
    int y = 0;
    DOC_EACH(row, rows) {
        const char *cells = doc_text(row, "");
        for (size_t x = strcspn(cells, "#"), run; (run = strspn(cells + x, "#"));
             x += run + strcspn(cells + x + run, "#"))
            bytes_printf(out, "M%zu %dh%zuv1h-%zuz", x, y, run, run);
        y++;
    }
    bytes_printf(out, "'/>");
}

void html_begin(Bytes *out, const char *sort, const char *world) {
    bytes_printf(out, "<!doctype html><html lang=en><meta charset=utf-8><title>%s", sort);
    html_add_text(out, world);
    bytes_printf(out, "</title><style>%s</style>\n", STYLE);
}
