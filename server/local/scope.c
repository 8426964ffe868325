#include "local/scope.h"

#include <fenv.h>
#include <locale.h>
#include <setjmp.h>

#ifdef _WIN32
// Its threads have no locale of their own, so libc.c answers localeconv instead.
typedef int locale_t;
#define uselocale(locale) (locale)
#define newlocale(mask, name, base) 0
#endif

typedef struct {
    fenv_t floats;
    locale_t locale;
} Modes;

typedef struct Visit {
    Scope *scope;
    struct Visit *outer; // a job system may run another world's task while this one waits
    Modes host;
    jmp_buf way_out;
} Visit;

static _Thread_local Visit *visit;
static locale_t c_locale;

static void make_locale(void) {
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static void take_modes(Modes *host) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_locale);
    fegetenv(&host->floats);
    fesetenv(FE_DFL_ENV);
    host->locale = uselocale(c_locale);
}

static void give_back_modes(const Modes *host) {
    (void)uselocale(host->locale);
    fesetenv(&host->floats);
}

bool scope_run(Scope *scope, void (*work)(void *context), void *context) {
    if (scope->failure)
        return false;
    Visit here = {.scope = scope, .outer = visit};
    take_modes(&here.host);
    visit = &here;
    if (!setjmp(here.way_out))
        work(context);
    give_back_modes(&visit->host);
    visit = visit->outer;
    return !scope->failure;
}

Scope *scope_current(void) {
    return visit->scope;
}

void scope_fail(const char *cause) {
    const char *none = NULL;
    atomic_compare_exchange_strong(&visit->scope->failure, &none, cause);
    longjmp(visit->way_out, 1);
}

void scope_call_out(void (*work)(void *context), void *context) {
    give_back_modes(&visit->host);
    work(context);
    take_modes(&visit->host);
}
