#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_SOURCE_LINES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_SOURCE_LINES_H

/* "file:line" of the call that returns to this address, or "binary+0xoffset" if that cannot be told. From malloc. */
char *source_line_of_call(const void *return_address);

#endif
