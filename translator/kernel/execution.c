#include "translator/kernel/execution.h"

#include "translator/analysis/usage.h"

Execution execution_of(Arena *arena, IrStmt *statement) {
    Usage usage = usage_of_statement(arena, statement);
    if (usage.needs_team || !is_self_contained(arena, statement))
        return PART_BY_PART;
    return usage.writes_memory ? BY_THE_LEADER : BY_EVERY_THREAD;
}
