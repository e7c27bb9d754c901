/* The instructions on their way to the machine, as assembly in flat mode, and the host's port to that machine. */
#ifndef ACCC_BACKENDS_MNCORE_STREAM_H
#define ACCC_BACKENDS_MNCORE_STREAM_H

#include <stddef.h>
#include <stdint.h>

enum {
    MN_CYCLES = 4,     /* In a step. */
    MN_LM_SIZE = 2048, /* In long words, as are all addresses here. Assembly counts words. */
    MN_LM_SPILL = 64   /* The top of each LM, which belongs to the block of code that is running. */
};

typedef enum MnBank { MN_LM0, MN_LM1, MN_BANK_COUNT } MnBank;

typedef struct MnStream MnStream;

/* Appends one line, which has no newline and takes `steps` steps. */
void mn_stream_line(MnStream *stream, int steps, const char *text, size_t length);
void mn_stream_printf(MnStream *stream, int steps, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Idles until the lines so far can cause no hazard for any later one. It costs nothing if that is so already. */
void mn_stream_settle(MnStream *stream);

int64_t mn_stream_steps(const MnStream *stream);
int mn_stream_pe_count(const MnStream *stream);

/* Stops the program with an error that names the running region. */
_Noreturn void mn_fail(MnStream *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
