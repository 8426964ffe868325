# The peer that grid paths and sight lines are measured beside.
PACKAGES_BENCH += libtcod-dev
BENCH_LIBS += -ltcod
