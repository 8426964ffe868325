// What the process has to arrange at its start, for every command to behave as it does on Unix.
#pragma once

// Replaces the arguments with ones in UTF-8, where they are not already.
void system_start(int *argc, char ***argv);
