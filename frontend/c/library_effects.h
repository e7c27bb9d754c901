/* Which functions of the C library and which builtins cannot tell whether a device has finished. */
#ifndef ACCC_FRONTEND_C_LIBRARY_EFFECTS_H
#define ACCC_FRONTEND_C_LIBRARY_EFFECTS_H

typedef enum LibraryEffect {
    LIBRARY_MAY_OBSERVE,
    LIBRARY_IS_BRIEF,
    LIBRARY_COMPUTES, /* It cannot tell, but may take long. */
} LibraryEffect;

LibraryEffect library_effect(const char *name);

#endif
