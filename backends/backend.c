#include "backends/backend.h"

#include "backends/common/prelude.h"
#include "backends/targets.h"

const Backend *const backends[] = {&backend_host, &backend_cuda, &backend_opencl, &backend_pezy, &backend_mncore, NULL};

void backend_emit(const Backend *backend, const IrModule *module, bool line_markers, Buffer *out) {
    Printer printer = printer_new(out->arena, backend->dialect, "", line_markers);
    print_functions(&printer, module);
    append_with_prelude(backend->dialect, arena_format(out->arena, "%s%s", printer.types.bytes, printer.code.bytes),
                        out);
}
