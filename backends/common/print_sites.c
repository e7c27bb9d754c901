#include "backends/common/printer.h"

#define AS_NAME(id) "ACCC_SITE_" #id,
static const char *const flag_names[] = {IR_SITE_FLAGS(AS_NAME)};
#undef AS_NAME

static void print_site(Printer *printer, const IrSite *site) {
    print(printer, "    {0");
    for (int i = 0; i < SITE_FLAG_COUNT; i++)
        if (site->flags[i])
            print(printer, " | %s", flag_names[i]);
    print(printer, ", %lld, %d, %d, %d", (long long)site->size, site->argument, site->nest, site->loc.line);
    const char *texts[] = {site->loc.file, site->text, site->variable, site->reduction};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        print(printer, ", ");
        print_string(printer, texts[i] ? texts[i] : "");
    }
    print(printer, "},\n");
}

void print_sites(Printer *printer, const IrModule *module) {
    print(printer, "#include <accc_check_abi.h>\n\nstatic AcccSite accc_sites[] = {\n");
    LIST_FOR (site, module->sites)
        print_site(printer, site);
    print(printer, "};\n\n__attribute__((constructor(101))) static void accc_ask_for_checks(void) {\n"
                   "    accc_check_start(ACCC_CHECK_VERSION);\n}\n");
}
