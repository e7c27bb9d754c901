/* The GPU's share in a benchmark: $GPU_SHARE, or with -DAUTO_SHARE what the runtime finds. */
#ifndef ACCC_BENCHMARKS_XMP_SHARING_H
#define ACCC_BENCHMARKS_XMP_SHARING_H

#include <stdio.h>
#include <stdlib.h>
#include <xmp.h>

#ifdef AUTO_SHARE
#define SHARE auto
#else
#define SHARE gpu_share
#endif

static double gpu_share[1] = {0.5};

static inline void read_share(void) {
    const char *text = getenv("GPU_SHARE");
    if (text)
        gpu_share[0] = strtod(text, NULL);
}

static inline void report_share(xmp_desc_t split_template) {
    printf("share: %.4f\n", xmp_gpu_share(split_template));
}

#endif
