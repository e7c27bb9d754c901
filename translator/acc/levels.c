#include "translator/acc/levels.h"

static NestingLevel gang_level(const Clause *gang) {
    const Operand *operand = clause_operand(gang, OPERAND_DIM);
    int64_t dimension;
    if (!operand || !node_constant_integer(operand->expression, &dimension))
        return NESTING_GANG_1;
    return dimension == 3 ? NESTING_GANG_3 : dimension == 2 ? NESTING_GANG_2 : NESTING_GANG_1;
}

static void extend_upwards(LevelSpan *span, NestingLevel level) {
    if (span->lowest == NESTING_SEQ)
        span->lowest = level;
    span->highest = level;
}

LevelSpan written_levels(const Construct *construct, const char *device_type) {
    LevelSpan span = {NESTING_SEQ, NESTING_SEQ};
    const Clause *gang = clause_for_device(construct, CLAUSE_GANG, device_type);
    if (clause_for_device(construct, CLAUSE_VECTOR, device_type))
        extend_upwards(&span, NESTING_VECTOR);
    if (clause_for_device(construct, CLAUSE_WORKER, device_type))
        extend_upwards(&span, NESTING_WORKER);
    if (gang)
        extend_upwards(&span, gang_level(gang));
    return span;
}

NestingLevel routine_level(const AccUnit *acc, const Routine *routine, const char *device_type) {
    return written_levels(construct_of(acc->outline, routine->directive), device_type).highest;
}

const char *nesting_level_name(NestingLevel level) {
    static const char *const names[] = {
        [NESTING_SEQ] = "seq",     [NESTING_VECTOR] = "vector",      [NESTING_WORKER] = "worker",
        [NESTING_GANG_1] = "gang", [NESTING_GANG_2] = "gang(dim:2)", [NESTING_GANG_3] = "gang(dim:3)",
    };
    return names[level];
}
