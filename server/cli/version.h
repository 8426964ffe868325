// The release's version, which packages read from here too.
#pragma once

#define MENACE_VERSION "0.2.0"
