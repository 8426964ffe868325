// A report as one HTML page, which needs no script and no other file, and as JUnit XML.
#include "soak/failure.h"
#include "soak/heat_map.h"
#include "soak/html.h"
#include "soak/report.h"

#include <string.h>

enum { BARS = 16 };

static void add_details(Bytes *out, const Doc *run, const Doc *failure) {
    static const char *const parts[] = {"why", "view", "reproduce", "log"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *text = report_text(doc_get(failure, parts[i]) ? failure : run, parts[i]);
        // A log has lines of its own.
        for (size_t length; *text; text += length + (text[length] != 0)) {
            length = strcspn(text, "\n");
            html_add_between(out, "", arena_copy(run->arena, text, length), "\n");
        }
    }
}

static void add_case(Bytes *out, const char *suite, const char *name, const Doc *run) {
    html_add_between(out, "    <testcase classname=\"", suite, "\"");
    html_add_between(out, " name=\"", name, "\"");
    bytes_printf(out, " time=\"%.3f\">\n", report_number(run, "seconds"));
    const Doc *first = doc_first(doc_get(run, "failures"));
    if (first) {
        html_add_between(out, "      <failure type=\"", report_text(first, "check"), "\"");
        html_add_between(out, " message=\"", failure_words(run->arena, first), "\">");
        for (const Doc *failure = first; failure; failure = failure->next) {
            html_add_between(out, "", failure_words(run->arena, failure), "\n");
            add_details(out, run, failure);
        }
        bytes_printf(out, "</failure>\n");
    }
    bytes_printf(out, "    </testcase>\n");
}

void report_write_junit(const Doc *report, Bytes *out) {
    bytes_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    html_add_between(out, "  <testsuite name=\"soak ", report_text(report, "world"), "\"");
    const char *suite = arena_printf(report->arena, "soak.%s", report_text(report, "world"));
    // Rates and shards have a case of their own, if they fail.
    bool whole_failed = report_count(report, "failures") > 0;
    bytes_printf(out, " tests=\"%u\" failures=\"%.0f\">\n",
                 report_count(report, "runs") + whole_failed,
                 report_number(report, "failed_runs") + whole_failed);
    DOC_EACH(run, doc_get(report, "runs"))
        add_case(out, suite, arena_printf(report->arena, "seed %.0f", report_number(run, "seed")),
                 run);
    if (whole_failed)
        add_case(out, suite, "all seeds", report);
    bytes_printf(out, "  </testsuite>\n</testsuites>\n");
}

void report_write_cases(const Doc *cases, const char *name_key, const char *suite, Bytes *out) {
    uint32_t failed = 0;
    DOC_EACH(item, cases)
        failed += report_count(item, "failures") > 0;
    bytes_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    html_add_between(out, "  <testsuite name=\"", suite, "\"");
    bytes_printf(out, " tests=\"%u\" failures=\"%u\">\n", cases->count, failed);
    DOC_EACH(item, cases)
        add_case(out, suite, report_text(item, name_key), item);
    bytes_printf(out, "  </testsuite>\n</testsuites>\n");
}

static void add_failures(Bytes *out, const Doc *run, const char *heading) {
    DOC_EACH(failure, doc_get(run, "failures")) {
        bytes_printf(out, "<div class=failure><b>%s</b> ", heading);
        html_add_between(out, "", failure_words(run->arena, failure), "<pre>");
        add_details(out, run, failure);
        bytes_printf(out, "</pre></div>\n");
    }
}

static void add_expectations(Bytes *out, const Doc *report) {
    if (!report_count(report, "expectations"))
        return;
    bytes_printf(
        out, "<h2>Expectations</h2><table><tr><th>expect<th>held in<th>wanted<th>95%% interval");
    DOC_EACH(entry, doc_get(report, "expectations")) {
        const Doc *rate = doc_get(entry, "rate");
        html_add_between(out, "<tr><td>", report_text(entry, "text"), "");
        bytes_printf(out, "<td>%.0f of %.0f<td>", report_number(entry, "held"),
                     report_number(entry, "of"));
        if (rate)
            bytes_printf(out, "%g%% to %g%%<td>", doc_number(doc_at(rate, 0), 0) * 100,
                         doc_number(doc_at(rate, 1), 1) * 100);
        else
            bytes_printf(out, "all<td>");
        html_add_between(out, "", report_rate_words(report->arena, entry), "\n");
    }
    bytes_printf(out, "</table>\n");
}

// `group` is the map in each run that has the number.
static void add_histogram(Bytes *out, const Doc *runs, const char *group, const Doc *spread) {
    // Each bar spans the same whole number of counts, or some would be empty by rounding alone.
    bool counts = strcmp(group, "events") == 0;
    double least = report_number(spread, "min"), span = report_number(spread, "max") - least;
    double width = counts ? ceil((span + 1) / BARS) : fmax(span / BARS, 1e-12);
    int bars[BARS] = {0}, tallest = 1;
    DOC_EACH(run, runs) {
        double at = (report_number(doc_get(run, group), spread->key) - least) / width;
        int *bar = &bars[(int)fmin(fmax(at, 0), BARS - 1)];
        *bar += (counts ? doc_get(run, group) : doc_get(doc_get(run, group), spread->key)) != NULL;
        tallest = *bar > tallest ? *bar : tallest;
    }
    bytes_printf(out, "<svg class=bars viewBox='0 0 %d 20' aria-hidden=true>", BARS * 8);
    for (int i = 0; i < BARS; i++)
        bytes_printf(out, "<path d='M%d 20h7v-%.1fh-7z'/>", i * 8, 0.5 + 19.0 * bars[i] / tallest);
    bytes_printf(out, "</svg>\n");
}

static void add_measures(Bytes *out, const Doc *report) {
    if (!doc_first(doc_get(report, "measures")))
        return;
    bytes_printf(out, "<h2>Measures</h2><table><tr><th>measure<th>mean<th>spread");
    DOC_EACH(measure, doc_get(report, "measures")) {
        html_add_between(out, "<tr><td>", measure->key, "<td>");
        html_add_between(out, "",
                         report_measure_words(report->arena, measure, report_count(report, "runs")),
                         "<td>");
        add_histogram(out, doc_get(report, "runs"), "measures", measure);
    }
    bytes_printf(out, "</table>\n");
}

static void add_outcomes(Bytes *out, const Doc *report) {
    bytes_printf(out,
                 "<h2>Events in a run</h2><table><tr><th>type<th>fewest<th>mean<th>most<th>spread");
    DOC_EACH(spread, doc_get(report, "outcomes")) {
        html_add_between(out, "<tr><td>", spread->key, "");
        bytes_printf(out, "<td>%.0f<td>%.1f<td>%.0f<td>", report_number(spread, "min"),
                     report_number(spread, "mean"), report_number(spread, "max"));
        add_histogram(out, doc_get(report, "runs"), "events", spread);
    }
    bytes_printf(out, "</table>\n");
}

static void add_coverage(Bytes *out, const Doc *report) {
    uint32_t ran = 0, all = report_count(report, "coverage");
    DOC_EACH(item, doc_get(report, "coverage"))
        ran += doc_bool(doc_get(item, "ran"), false);
    bytes_printf(
        out,
        "<h2>Behaviour coverage</h2><p>%u of %u states, transitions, nodes, goals and actions "
        "ran.%s<ul>\n",
        ran, all, ran < all ? " These never did:" : "");
    DOC_EACH(item, doc_get(report, "coverage"))
        if (!doc_bool(doc_get(item, "ran"), false))
            html_add_between(out, "<li>", report_item_words(report->arena, item), "\n");
    bytes_printf(out, "</ul>\n");
}

static void add_clients(Bytes *out, const Doc *report) {
    bytes_printf(out, "<h2>Clients</h2><table><tr><th>seed");
    DOC_EACH(run, doc_get(report, "runs"))
        bytes_printf(out, "<th>%.0f", report_number(run, "seed"));
    DOC_EACH(figure, doc_get(doc_first(doc_get(report, "runs")), "clients")) {
        if (!figure->key || !doc_is_number(figure))
            continue;
        html_add_between(out, "\n<tr><td>", figure->key, "");
        DOC_EACH(run, doc_get(report, "runs"))
            bytes_printf(out, "<td>%.15g", report_number(doc_get(run, "clients"), figure->key));
    }
    bytes_printf(out, "</table>\n");
}

void report_write_html(const Doc *report, Bytes *out) {
    const char *world = report_text(report, "world");
    html_begin(out, "Soak of ", world);
    html_add_between(out, "<h1>Soak of ", world,
                     doc_bool(doc_get(report, "passed"), false) ? ": passed</h1>"
                                                                : ": failed</h1>");
    bytes_printf(out, "<p>%u runs of %.0f ticks, of which %.0f failed.\n",
                 report_count(report, "runs"), report_number(doc_get(report, "plan"), "ticks"),
                 report_number(report, "failed_runs"));
    add_failures(out, report, "All seeds");
    DOC_EACH(run, doc_get(report, "runs"))
        add_failures(out, run,
                     arena_printf(report->arena, "Seed %.0f", report_number(run, "seed")));
    if (doc_get(report, "changes"))
        bytes_printf(out, "<h2>Since the baseline</h2>%s\n",
                     report_count(report, "changes")
                         ? ""
                         : "<p>Nothing has moved by more than chance explains.");
    DOC_EACH(change, doc_get(report, "changes"))
        html_add_between(out, "<p>", doc_text(change, ""), "\n");
    if (doc_get(doc_get(report, "plan"), "clients")) {
        add_clients(out, report);
        add_outcomes(out, report);
        return;
    }
    add_expectations(out, report);
    add_measures(out, report);
    bytes_printf(out, "<h2>Places</h2>\n");
    heat_map_write(out, report, "deaths", "Deaths");
    heat_map_write(out, report, "stuck", "Stuck agents");
    add_outcomes(out, report);
    add_coverage(out, report);
}
