#include "backends/mncore/preview/dry_run.h"
#include "backends/mncore/preview/dump.h"
#include "backends/mncore/preview/example.h"
#include "backends/mncore/preview/preview.h"

#include <string.h>

typedef struct Preview {
    MnExample example;
    MnMapper *mapper;
    MnReport first, later;
} Preview;

static void launch_once(MnStore *store, Preview *preview) {
    MnExample *example = &preview->example;
    mn_example_allocate(example, store);
    preview->mapper = mn_mapper_new(store);
    preview->first = mn_launch(preview->mapper, example->kernel, example->arguments);
}

static void launch_twice(MnStore *store, void *state) {
    Preview *preview = state;
    launch_once(store, preview);
    preview->later = mn_launch(preview->mapper, preview->example.kernel, preview->example.arguments);
}

static void launch_and_gather(MnStore *store, void *state) {
    Preview *preview = state;
    launch_once(store, preview);
    LIST_FOR (start, preview->example.results)
        mn_store_before_read(store, start, mn_store_find(store, start)->size);
}

static Preview new_preview(const IrModule *module, int index, const MnKernel *kernel) {
    Preview preview = {.example = {module, module->kernels.items[index], kernel, mn_chosen_generation()}};
    mn_example_choose_numbers(&preview.example);
    return preview;
}

static const char *run_preview(Preview *preview, Buffer *listing, void (*work)(MnStore *store, void *state)) {
    const char *failure =
        mn_dry_run(preview->example.module->arena, preview->example.generation, listing, work, preview);
    if (preview->mapper)
        mn_mapper_free(preview->mapper);
    return failure;
}

/* Such as "on MN-Core 2, taking n = 128". */
static const char *describe_setting(const MnExample *example) {
    Buffer text = buffer_new(example->module->arena);
    buffer_printf(&text, "on %s", mn_generation_name(example->generation));
    LIST_FOR (assumption, example->assumptions)
        buffer_printf(&text, ", %s%s", assumption_index ? "" : "taking ", assumption);
    return text.bytes;
}

static const char *describe_layout(Arena *arena, const MnReport *report) {
    Buffer text = buffer_new(arena);
    buffer_printf(&text, "%s layout ", report->follows_clauses ? "the clauses'" : "automatic");
    mn_layout_describe(&report->layout, &text);
    if (report->passes > 1)
        buffer_printf(&text, ", in %lld passes through DRAM", (long long)report->passes);
    return text.bytes;
}

static void report_launch(Diagnostics *diagnostics, Preview *preview) {
    const MnExample *example = &preview->example;
    const char *failure = run_preview(preview, NULL, launch_twice), *setting = describe_setting(example);
    Location loc = example->function->loc;
    const MnReport *later = &preview->later;
    if (failure || !later->passes) {
        diag_info(diagnostics, loc, "mncore: %s: no prediction: %s", setting,
                  failure ? failure : "it has no iterations");
        return;
    }
    diag_info(diagnostics, loc, "mncore: %s: %s", setting, describe_layout(example->module->arena, later));
    diag_info(diagnostics, loc, "mncore: memory per PE: %d of %d long words", later->long_words,
              MN_BANK_COUNT * MN_LM_SIZE);
    diag_info(diagnostics, loc,
              "mncore: predicted steps: %lld with data and halos in place, of which %lld are arithmetic and %lld use "
              "the MAU; %lld for a first launch",
              (long long)later->steps, (long long)later->code_steps, (long long)later->mau_steps,
              (long long)preview->first.steps);
}

void mn_report_launches(Diagnostics *diagnostics, const IrModule *module, MnKernelList kernels) {
    LIST_FOR (kernel, kernels) {
        Preview preview = new_preview(module, kernel_index, kernel);
        if (kernel->counts.count)
            report_launch(diagnostics, &preview);
    }
}

/* A newline in a name of the user's must not end the comment. */
static void append_as_comment(Buffer *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        buffer_printf(out, "# %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void mn_list_launches(Diagnostics *diagnostics, const IrModule *module, MnKernelList kernels, Buffer *out) {
    LIST_FOR (kernel, kernels) {
        Preview preview = new_preview(module, kernel_index, kernel);
        Buffer listing = buffer_new(out->arena);
        const char *failure = run_preview(&preview, &listing, launch_and_gather);
        const char *setting = describe_setting(&preview.example);
        Buffer heading = buffer_new(out->arena);
        mn_kernel_dump(kernel, &heading);
        if (failure) {
            buffer_printf(&heading, "No listing %s: %s", setting, failure);
            diag_warning(diagnostics, preview.example.function->loc,
                         "target mncore: this kernel's instructions cannot be listed before it runs: %s", failure);
        } else {
            buffer_printf(&heading, "One launch %s: %s", setting, describe_layout(out->arena, &preview.first));
        }
        buffer_puts(out, kernel_index ? "\n" : "");
        append_as_comment(out, heading.bytes);
        if (!failure)
            buffer_append(out, listing.bytes, listing.length);
    }
}
