/* Leaves the stores of a gang or worker to its first thread, and puts a barrier wherever one thread of the team could
 * touch memory that another has just stored to, or store to memory that another may still be reading.
 *
 *     x = a[0]; a[0] = x + 1; loop vector { A }
 *         =>   x = a[0]; barrier; if (thread == 0) a[0] = x + 1; barrier; loop vector { A } */
#include "translator/analysis/usage.h"
#include "translator/kernel/execution.h"
#include "translator/kernel/passes.h"

/* What has happened since the last barrier. */
enum { ANY_READS = 1, ANY_WRITES = 2, LEADER_READS = 4, LEADER_WRITES = 8 };

typedef struct Team {
    Arena *arena;
    const IrKernel *kernel;
    IrTeam team;
    /* The iterations of a parallel loop are independent, except through the variables that the team reuses for each. */
    bool reuses_memory;
    unsigned pending;
    Map *pending_at_label;
    Map *passed_labels;
} Team;

static unsigned accesses_of(const Usage *usage, bool by_leader) {
    return (usage->reads_memory ? (by_leader ? LEADER_READS : ANY_READS) : 0) |
           (usage->writes_memory ? (by_leader ? LEADER_WRITES : ANY_WRITES) : 0);
}

static bool overwrites(unsigned writes, unsigned accesses) {
    return ((writes & ANY_WRITES) && accesses) || ((writes & LEADER_WRITES) && (accesses & (ANY_READS | ANY_WRITES)));
}

static void settle(Team *team, IrBuilder b) {
    if (team->pending)
        ir_barrier(b, team->team);
    team->pending = 0;
}

static void prepare_for(Team *team, IrBuilder b, unsigned accesses) {
    if (overwrites(team->pending, accesses) || overwrites(accesses, team->pending))
        settle(team, b);
}

static void access(Team *team, IrBuilder b, unsigned accesses) {
    prepare_for(team, b, accesses);
    team->pending |= accesses;
}

static unsigned accesses_of_value(const Team *team, IrExpr *value) {
    Usage usage = usage_of_expression(team->arena, value);
    return accesses_of(&usage, false);
}

static unsigned accesses_of_statement(const Team *team, IrStmt *statement, bool by_leader) {
    Usage usage = usage_of_statement(team->arena, statement);
    return accesses_of(&usage, by_leader);
}

static void leave_to_leader(Team *team, IrBuilder b, IrStmt *statement) {
    access(team, b, accesses_of_statement(team, statement, true));
    IrVar *number = team->team == TEAM_GANG ? team->kernel->thread : team->kernel->lane;
    IrExpr *is_leader = ir_binary_number(b, IR_EQUAL, ir_variable(b, number), 0);
    const IrStmt *last = b.block->statements.count ? ir_last_statement(b) : NULL;
    bool follows_guard = last && last->kind == IR_IF && ir_same_expression(last->value, is_leader);
    ir_append(follows_guard ? ir_within(b, last->body) : ir_open_if(b, is_leader), statement);
}

static void synchronise_block(Team *team, IrBuilder b);

static void synchronise_loop(Team *team, IrBuilder b, IrStmt *statement) {
    unsigned accesses = accesses_of_statement(team, statement, false);
    prepare_for(team, b, accesses);
    Team inner = *team;
    inner.team = statement->loop->body_team;
    inner.pending = 0;
    if (inner.team != TEAM_THREAD) {
        IrBuilder body = ir_within(b, statement->body);
        synchronise_block(&inner, body);
        if (team->reuses_memory && (accesses & ANY_WRITES))
            settle(&inner, body);
    }
    team->pending |= accesses;
    ir_append(b, statement);
}

static void synchronise_if(Team *team, IrBuilder b, IrStmt *statement) {
    access(team, b, accesses_of_value(team, statement->value));
    Team otherwise = *team;
    synchronise_block(team, ir_within(b, statement->body));
    if (statement->other)
        synchronise_block(&otherwise, ir_within(b, statement->other));
    team->pending |= otherwise.pending;
    ir_append(b, statement);
}

/* Every pass through the body starts from the same state as the first. */
static void synchronise_repeat(Team *team, IrBuilder b, IrStmt *statement) {
    unsigned accesses = accesses_of_statement(team, statement, false);
    prepare_for(team, b, accesses);
    team->pending |= accesses & ANY_WRITES ? accesses_of_value(team, statement->value) : accesses;
    unsigned at_test = team->pending;
    IrBuilder end = ir_within(b, statement->other ? statement->other : statement->body);
    synchronise_block(team, ir_within(b, statement->body));
    if (statement->other)
        synchronise_block(team, end);
    if (team->pending & ~at_test)
        settle(team, end);
    team->pending = at_test;
    ir_append(b, statement);
}

static unsigned *pending_at(const Team *team, const IrLabel *label) {
    unsigned *pending = map_get(team->pending_at_label, label);
    if (!pending) {
        pending = ARENA_NEW(team->arena, unsigned);
        map_put(team->arena, team->pending_at_label, label, pending);
    }
    return pending;
}

static void synchronise_jump(Team *team, IrBuilder b, IrStmt *statement) {
    if (statement->kind == IR_LABEL) {
        team->pending |= *pending_at(team, statement->label);
        map_put(team->arena, team->passed_labels, statement->label, statement);
    } else {
        if (map_get(team->passed_labels, statement->label))
            settle(team, b);
        *pending_at(team, statement->label) |= team->pending;
        team->pending = 0;
    }
    ir_append(b, statement);
}

static void synchronise_parts(Team *team, IrBuilder b, IrStmt *statement) {
    switch (statement->kind) {
    case IR_LOOP:
        synchronise_loop(team, b, statement);
        break;
    case IR_IF:
        synchronise_if(team, b, statement);
        break;
    case IR_REPEAT:
        synchronise_repeat(team, b, statement);
        break;
    case IR_GOTO:
    case IR_LABEL:
        synchronise_jump(team, b, statement);
        break;
    case IR_COMBINE:
        access(team, b, accesses_of_value(team, statement->value));
        /* Without shuffles, the values pass through memory and a barrier. */
        if (statement->team == TEAM_DEVICE || (statement->team == team->team && !b.module->target->warp_size))
            team->pending = 0;
        ir_append(b, statement);
        break;
    case IR_BARRIER:
        team->pending = 0;
        ir_append(b, statement);
        break;
    default:
        synchronise_block(team, ir_within(b, statement->body));
        ir_append(b, statement);
    }
}

static void synchronise_block(Team *team, IrBuilder b) {
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        b.loc = statement->loc;
        Execution execution = execution_of(team->arena, statement);
        if (execution == PART_BY_PART) {
            synchronise_parts(team, b, statement);
        } else if (execution == BY_THE_LEADER) {
            leave_to_leader(team, b, statement);
        } else {
            access(team, b, accesses_of_statement(team, statement, false));
            ir_append(b, statement);
        }
    }
}

void synchronise_teams(Translation *translation, IrFunction *kernel) {
    if (!kernel->kernel->has_lanes)
        return;
    Map pending_at_label = {0}, passed_labels = {0};
    Team team = {translation->arena, kernel->kernel, TEAM_GANG, .pending_at_label = &pending_at_label,
                 .passed_labels = &passed_labels};
    IrVarList variables = ir_declared_variables(translation->arena, kernel->body);
    LIST_FOR (variable, variables)
        team.reuses_memory |= variable->is_shared;
    synchronise_block(&team, builder_for_body(translation, kernel));
}
