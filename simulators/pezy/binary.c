/* Reads .pz files. */
#include "simulators/include/accc_sim/pz_file.h"
#include "simulators/pezy/pezy.h"

#include <string.h>

static const char damaged[] = "the binary is damaged or cut short";

static bool load_one_of_two(PezyProgram *program, const char *contents, size_t size, bool is_timed, SimError *error) {
    AcccPzIndex index;
    if (size < sizeof index)
        return sim_fail(error, damaged);
    memcpy(&index, contents, sizeof index);
    const char *timed = contents + sizeof index;
    size -= sizeof index;
    if (index.timed_size > size)
        return sim_fail(error, damaged);
    program->is_rough = index.is_rough;
    return sim_program_load(&program->code, "pezy", is_timed ? timed : timed + index.timed_size,
                            is_timed ? index.timed_size : size - index.timed_size, error);
}

bool pezy_load(PezyProgram *program, const void *bytes, size_t size, bool is_timed, SimError *error) {
    AcccPzHeader header;
    if (size < sizeof header || memcmp(bytes, ACCC_PZ_MAGIC, sizeof header.magic) != 0)
        return sim_fail(error, "this is no binary for the PEZY-SC simulator; build the kernel with accc-pzcl");
    memcpy(&header, bytes, sizeof header);
    if (header.version < 1 || header.version > ACCC_PZ_VERSION)
        return sim_fail(error, "the binary has format version %u, but this simulator reads 1 to %d; build it again",
                        header.version, ACCC_PZ_VERSION);
    const char *contents = (const char *)bytes + sizeof header;
    if (header.size > size - sizeof header || accc_pz_checksum(contents, header.size) != header.checksum)
        return sim_fail(error, damaged);
    if (header.version > 1)
        return load_one_of_two(program, contents, header.size, is_timed, error);
    program->is_rough = true;
    return sim_program_load(&program->code, "pezy", contents, header.size, error);
}
