/* PoCL compiles every kernel through files in its cache. When it cannot write or read them it hides its device, fails a
 * build with an empty log, or aborts. These name the cache as the cause. They do nothing unless PoCL is loaded. */
#ifndef ACCC_RUNTIME_DEVICES_OPENCL_POCL_CACHE_H
#define ACCC_RUNTIME_DEVICES_OPENCL_POCL_CACHE_H

/* Returns NULL if files can be written there, and otherwise a sentence for the caller to free. */
char *pocl_cache_problem(void);

/* Fails if another user could have filled the cache. From then on, a note goes with an abort inside PoCL. */
void pocl_cache_watch(void);
/* If it is PoCL that has called exit, prints that note and ends the process, which would wait for PoCL for ever. */
void pocl_cache_explain_exit(void);

#endif
