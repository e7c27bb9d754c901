/* Reads .pz files. */
#include "simulators/include/accc_sim/pz_file.h"
#include "simulators/pezy/pezy.h"

#include <string.h>

bool pezy_load(PezyProgram *program, const void *bytes, size_t size, bool is_timed, SimError *error) {
    (void)is_timed;
    AcccPzHeader header;
    if (size < sizeof header || memcmp(bytes, ACCC_PZ_MAGIC, sizeof header.magic) != 0)
        return sim_fail(error, "this is no binary for the PEZY-SC simulator; build the kernel with accc-pzcl");
    memcpy(&header, bytes, sizeof header);
    if (header.version != ACCC_PZ_VERSION)
        return sim_fail(error, "the binary has format version %u, but this simulator reads version %d; build it again",
                        header.version, ACCC_PZ_VERSION);
    const char *module = (const char *)bytes + sizeof header;
    if (header.module_size > size - sizeof header || accc_pz_checksum(module, header.module_size) != header.checksum)
        return sim_fail(error, "the binary is damaged or cut short");
    return sim_program_load(&program->code, "pezy", module, header.module_size, error);
}
