/* These need libatomic, as the program's own code would have. So only a program that has such code takes them. */
#include "runtime/hooks/atomics.h"

__extension__ typedef unsigned __int128 WideWord;

ATOMIC_HOOKS(128, WideWord)
