/* What accc-tune says while it works. Standard output is kept for --count and `-o -`. */
#ifndef ACCC_FRONTEND_TUNE_COMMAND_MESSAGES_H
#define ACCC_FRONTEND_TUNE_COMMAND_MESSAGES_H

/* A line on standard error. */
void tell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The ending of a noun that is counted. */
const char *plural(long long count);

#endif
