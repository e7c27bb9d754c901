/* The instructions on their way to the machine, as assembly in flat mode, and the host's port to that machine. */
#ifndef ACCC_BACKENDS_MNCORE_STREAM_H
#define ACCC_BACKENDS_MNCORE_STREAM_H

#include "backends/mncore/library/port.h"

#include <stdbool.h>

enum {
    MN_CYCLES = 4,     /* In a step. */
    MN_LM_SIZE = 2048, /* In long words, as are all addresses here. Assembly counts words. */
    MN_LM_SPILL = 64,  /* The top of each LM, which belongs to the block of code that is running. */
    MN_BANK_ROOM = MN_LM_SIZE - MN_LM_SPILL
};

enum { MN_MAB_PES = 4, MN_L1B_PES = 64, MN_L2B_PES = 512, MN_GROUPS = 4, MN_MAX_PES = 8192 };

/* The top of group 0's PDM is the inbox. Each access by the host stops the machine for microseconds, so what it writes
 * there is held back with the lines, and goes ahead of them in one piece. */
enum { MN_PDM_SIZE = 1 << 19, MN_INBOX_START = 1 << 17, MN_INBOX_SIZE = MN_PDM_SIZE - MN_INBOX_START };

static inline int mn_pe_count(int generation) {
    return generation == 1 ? MN_MAX_PES : MN_MAX_PES / 2;
}

typedef enum MnBank { MN_LM0, MN_LM1, MN_BANK_COUNT } MnBank;

typedef struct MnStream MnStream;

/* `generation` is 1 or 2. Closing sends nothing. */
MnStream *mn_stream_open(const MnPort *port, int generation);
void mn_stream_close(MnStream *stream);

/* Lines are held back until this, or until the PDM is read. */
void mn_stream_flush(MnStream *stream);

/* Appends one line, which has no newline and takes `steps` steps. */
void mn_stream_line(MnStream *stream, int steps, const char *text, size_t length);
void mn_stream_printf(MnStream *stream, int steps, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Makes sure that the last `steps` steps were idle. */
void mn_stream_idle(MnStream *stream, int steps);
/* Idles until the lines so far can cause no hazard for any later one. It costs nothing if that is so already. */
void mn_stream_settle(MnStream *stream);

int64_t mn_stream_steps(const MnStream *stream);
int mn_stream_pe_count(const MnStream *stream);

bool mn_stream_has_machine(const MnStream *stream);
/* Finds room for up to MN_INBOX_SIZE long words in the inbox, and returns the host's copy of that room. Fill it before
 * the next line, and move it on before the next call. */
uint64_t *mn_stream_write_pdm(MnStream *stream, size_t count, size_t *address);
void mn_stream_read_pdm(MnStream *stream, size_t address, uint64_t *values, size_t count);

/* Tells a user who has asked for it (ACCC_NOTIFY) of something slow. */
void mn_notify(MnStream *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Stops the program with an error that names the running region. */
_Noreturn void mn_fail(MnStream *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Zeroed host memory, for free(). Without it the program stops. */
void *mn_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

#endif
