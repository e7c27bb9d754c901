/* The table of targets. A backend prints the kernel form as device code, and builds that into what its device loads;
 * or it generates that itself. */
#ifndef ACCC_BACKENDS_BACKEND_H
#define ACCC_BACKENDS_BACKEND_H

#include "translator/ir/target.h"
#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

/* Becomes an AcccBlob. */
typedef struct Blob {
    const char *format;
    int architecture;
    const char *options;
    const char *bytes;
    size_t size;
} Blob;

typedef LIST(Blob) BlobList;

/* What the driver lends a backend for building. */
typedef struct Toolchain Toolchain;
struct Toolchain {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *source_path;  /* The user's file, for messages. */
    const char *bin_dir;      /* Holds accc-pzcl. */
    const char *include_dir;  /* Holds the shipped headers. */
    StringList host_compiler; /* The words of ACCC_CC. */
    bool contracts_fma, fast_math, debug;
    LIST(int) gpu_architectures; /* From -gpu=cc90 and the like; empty for the default. */
    /* A path that ends in `name`, in a private folder that the driver removes. */
    const char *(*temporary_path)(Toolchain *toolchain, const char *name);
    /* Both report their own failures. */
    bool (*write_file)(Toolchain *toolchain, const char *path, const char *bytes, size_t size);
    bool (*run)(Toolchain *toolchain, StringList command);
};

typedef struct Backend Backend;

/* Becomes an AcccImage. */
typedef struct Image {
    const Backend *backend;
    const IrModule *module;
    bool is_requested;
    BlobList blobs;
} Image;

/* What a backend with no dialect is told. */
typedef struct CodeRequest {
    Diagnostics *diagnostics;
    bool trusts_types, anneals; /* False under -fno-strict-aliasing, and under -fno-acc-anneal. */
    bool contracts_fma;
} CodeRequest;

enum { MAX_SCHEDULES = 2 };

struct Backend {
    const char *name;
    const TargetFacts *schedules[MAX_SCHEDULES + 1]; /* Ends in NULL. Each gives an image of its own. */
    const struct Dialect *dialect;
    /* Whether -target=auto includes it on this machine. NULL for never. */
    bool (*is_automatic)(void);
    bool needs_line_markers; /* Its simulator's reports name lines. */
    /* Returns false after reporting an error. NULL where the code is part of the kernel unit itself. */
    bool (*build)(Toolchain *toolchain, const char *device_code, BlobList *blobs);

    /* In place of a dialect and `build`. The first makes the image's blobs, and the second what --emit=device shows.
     * Both return false after reporting what the target cannot run. */
    bool (*generate)(const CodeRequest *request, Image *image);
    bool (*list)(Diagnostics *diagnostics, const Image *image, Buffer *out);
};

/* Ends in NULL. The host comes first. */
extern const Backend *const backends[];

/* The backend of -fsanitize=acc. Its code takes the device_type clauses of `device`, which may be NULL. */
const Backend *checked_backend(Arena *arena, const Backend *device);

/* What --emit=device shows, and what `build` takes. With `line_markers`, debuggers see the user's lines in it. */
void backend_emit(const Backend *backend, const IrModule *module, bool line_markers, Buffer *out);

/* The kernel unit: a C file with the launchers and the host's kernels of the AcccModule `symbol`. It includes
 * accc_kernel_abi.h and needs -std=gnu11 -fopenmp-simd -fno-strict-aliasing -fno-math-errno, and libm. */
void emit_kernel_unit(const char *symbol, const Image *images, int image_count, bool line_markers, Buffer *out);

/* The C that defines that module, with the images' blobs. It may follow the kernel unit, or be a file of its own, so
 * that the unit need not wait for `build`. */
void emit_image_table(const char *symbol, const Image *images, int image_count, Buffer *out);

#endif
