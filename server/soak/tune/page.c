// The page of a tuning: a plot of each measure against each number.
#include "soak/html.h"
#include "soak/report.h"
#include "soak/tune/tune.h"

enum { WIDTH = 440, HEIGHT = 250, LEFT = 52, RIGHT = 16, TOP = 12, BOTTOM = 44 };

typedef struct {
    Bytes *out;
    const char *path, *measure;
    Interval x, y;
} Plot;

static double plot_x(const Plot *plot, double value) {
    return LEFT + (value - plot->x.low) / (plot->x.high - plot->x.low) * (WIDTH - LEFT - RIGHT);
}

static double plot_y(const Plot *plot, double value) {
    double share = fmin(fmax((value - plot->y.low) / (plot->y.high - plot->y.low), 0), 1);
    return HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM);
}

static Interval interval_of(const Doc *map) {
    return (Interval){report_number(map, "low"), report_number(map, "high")};
}

// The same for all of a measure's plots, so that they can be compared.
static Interval measure_range(const Doc *result, const char *name) {
    Sample all = {0};
    const Doc *aim = doc_get(doc_get(result, "aims"), name);
    sample_add(&all, doc_number(doc_get(aim, "low"), NAN));
    sample_add(&all, doc_number(doc_get(aim, "high"), NAN));
    DOC_EACH(point, doc_get(result, "points"))
        sample_add(&all,
                   doc_number(doc_get(doc_get(doc_get(point, "measures"), name), "mean"), NAN));
    double margin = all.most > all.least ? (all.most - all.least) / 8 : fmax(fabs(all.most), 1) / 8;
    return (Interval){all.least >= 0 ? fmax(all.least - margin, 0) : all.least - margin,
                      all.most + margin};
}

// 1, 2 or 5 times a power of ten, for about five marks.
static double mark_step(Interval range) {
    double rough = (range.high - range.low) / 6, power = pow(10, floor(log10(rough)));
    return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

static void add_axes(const Plot *plot) {
    double step = mark_step(plot->y), first = ceil(plot->y.low / step);
    for (int i = 0; i < 10 && (first + i) * step <= plot->y.high; i++)
        bytes_printf(
            plot->out,
            "<path class=grid d='M%d %.1fH%d'/><text x=%d y=%.1f text-anchor=end>%g</text>", LEFT,
            plot_y(plot, (first + i) * step), WIDTH - RIGHT, LEFT - 6,
            plot_y(plot, (first + i) * step) + 4, (first + i) * step + 0);
    step = mark_step(plot->x);
    first = ceil(plot->x.low / step - 1e-9);
    for (int i = 0; i < 10 && (first + i - 1e-9) * step <= plot->x.high; i++)
        bytes_printf(plot->out, "<text x=%.1f y=%d text-anchor=middle>%g</text>",
                     plot_x(plot, (first + i) * step), HEIGHT - BOTTOM + 17,
                     (first + i) * step + 0);
    bytes_printf(plot->out, "<text x=%d y=%d text-anchor=middle>", (LEFT + WIDTH - RIGHT) / 2,
                 HEIGHT - 6);
    html_add_between(plot->out, "", plot->path, "</text>");
}

// False if the point does not belong on this plot.
static bool locate(const Plot *plot, const Doc *point, double *x, const Doc **measure) {
    const Doc *value = doc_get(doc_get(point, "values"), plot->path);
    *x = plot_x(plot, doc_number(value, 0));
    *measure = doc_get(doc_get(point, "measures"), plot->measure);
    return value && doc_get(*measure, "mean");
}

static void add_point(const Plot *plot, const Doc *point, const char *style, int radius) {
    double x;
    const Doc *measure;
    if (!locate(plot, point, &x, &measure))
        return;
    bytes_printf(plot->out, "<g class=%s><title>", style);
    DOC_EACH(value, doc_get(point, "values")) {
        html_add_text(plot->out, value->key);
        bytes_printf(plot->out, " = %g\n", value->number);
    }
    html_add_between(plot->out, "", report_measure_words(point->arena, measure, 0), "</title>");
    if (doc_get(measure, "low"))
        bytes_printf(plot->out, "<path d='M%.1f %.1fV%.1f'/>", x,
                     plot_y(plot, interval_of(measure).low),
                     plot_y(plot, interval_of(measure).high));
    bytes_printf(plot->out, "<circle cx=%.1f cy=%.1f r=%d /></g>\n", x,
                 plot_y(plot, report_number(measure, "mean")), radius);
}

static void add_plot(const Plot *plot, const Doc *result) {
    Bytes *out = plot->out;
    bytes_printf(out, "<figure><svg class=plot viewBox='0 0 %d %d' role=img>", WIDTH, HEIGHT);
    add_axes(plot);
    const Doc *aim = doc_get(doc_get(result, "aims"), plot->measure);
    if (aim) {
        double top = plot_y(plot, interval_of(aim).high);
        bytes_printf(out, "<path class=aim d='M%d %.1fH%dv%.1fH%dz'/>", LEFT, top, WIDTH - RIGHT,
                     plot_y(plot, interval_of(aim).low) - top, LEFT);
    }
    bytes_printf(out, "<polyline points='");
    double x;
    const Doc *measure;
    DOC_EACH(point, doc_first(doc_get(result, "aims")) ? NULL : doc_get(result, "points"))
        if (locate(plot, point, &x, &measure))
            bytes_printf(out, "%.1f,%.1f ", x, plot_y(plot, report_number(measure, "mean")));
    bytes_printf(out, "'/>");
    DOC_EACH(point, doc_get(result, "points"))
        add_point(plot, point, "tried", 3);
    add_point(plot, result, "answer", 5);
    bytes_printf(out, "</svg></figure>\n");
}

static void add_answer(Bytes *out, const Doc *result) {
    html_add_between(out, "<p>", report_text(result, "verdict"), "<table>");
    DOC_EACH(value, doc_get(result, "values")) {
        html_add_between(out, "<tr><td>", value->key, "");
        bytes_printf(out, "<td>%g\n", value->number);
    }
    DOC_EACH(measure, doc_get(result, "measures")) {
        html_add_between(out, "<tr><td>", measure->key, "<td>");
        html_add_text(
            out, report_measure_words(result->arena, measure, report_number(result, "fresh_runs")));
    }
    bytes_printf(out, "</table><p>Each blue dot is one set of values that was tried, with its 95%% "
                      "interval; the other "
                      "numbers vary from dot to dot. The orange dot is the answer, on fresh seeds, "
                      "and the aim is in green.\n");
}

static const char STYLE[] =
    "<style>.plot text{font-size:12px;fill:currentColor}.grid{stroke:#8884}"
    ".aim{fill:#2a63;stroke:#2a6;stroke-width:1.5}polyline{fill:none;stroke:#58c;stroke-width:2}"
    ".tried path{stroke:#58c6}.tried circle{fill:#58c}"
    ".answer path{stroke:#e72;stroke-width:3}.answer circle{fill:#e72;opacity:1}</style>\n";

void tune_write_html(const Doc *result, Bytes *out) {
    html_begin(out, "Tuning of ", report_text(result, "world"));
    html_add_between(out, STYLE, "", "");
    html_add_between(out, "<h1>Tuning of ", report_text(result, "world"), "</h1>");
    if (doc_first(doc_get(result, "aims")))
        add_answer(out, result);
    else
        bytes_printf(
            out,
            "<p>Each number moves alone, with the others as the world has them. Every dot is of "
            "the same seeds, and has its 95%% interval.\n");
    DOC_EACH(measure, doc_get(doc_first(doc_get(result, "points")), "measures")) {
        html_add_between(out, "<h2>", measure->key, "</h2>");
        DOC_EACH(number, doc_get(result, "ranges"))
            add_plot(&(Plot){out, number->key, measure->key, interval_of(number),
                             measure_range(result, measure->key)},
                     result);
    }
}
