// The threads behind base/jobs.h.
#pragma once

#include "base/jobs.h"

// It has fewer workers than were asked for if the system will give no more threads.
Jobs *thread_pool_new(int workers);
