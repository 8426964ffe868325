#include "base/jobs.h"

#include "base/services.h"

#include <stddef.h>

Jobs *jobs_new(int workers) {
    const Services *services = services_current();
    return workers > 1 && services->new_jobs ? services->new_jobs(workers) : NULL;
}

void jobs_free(Jobs *jobs) {
    if (jobs)
        jobs->release(jobs);
}

int jobs_workers(const Jobs *jobs) {
    return jobs ? jobs->workers : 1;
}

void jobs_for(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context) {
    if (jobs_workers(jobs) > 1 && count > grain)
        jobs->share(jobs, count, grain ? grain : 1, work, context);
    else if (count)
        work(context, 0, count, 0);
}
