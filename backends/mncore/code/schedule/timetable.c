#include "backends/mncore/code/schedule/timetable.h"

#include <assert.h>
#include <string.h>

enum { MASK_ENTRIES = 15, MOST_UNIFORMS_IN_LM = 48 };

PeTimetable *pe_timetable_new(Arena *arena, const PeProgram *program, int most_steps) {
    PeTimetable *table = ARENA_NEW(arena, PeTimetable);
    table->program = program;
    table->steps = arena_alloc(arena, (size_t)(most_steps + PE_LM_WRITE_STEPS) * sizeof *table->steps);
    table->values = arena_alloc(arena, (size_t)program->tasks.count * sizeof *table->values);
    /* LM0 has no uniform values, since an immediate cannot be written to it. */
    int uniforms = program->uniforms.count;
    table->uniform_counts[PE_GRF0] = table->uniform_counts[PE_GRF1] = uniforms;
    table->uniform_counts[PE_LM1] = uniforms < MOST_UNIFORMS_IN_LM ? uniforms : MOST_UNIFORMS_IN_LM;
    static const int sizes[] = {PE_GRF_SIZE, PE_GRF_SIZE, MN_CYCLES,
                                MN_LM_SPILL, MN_LM_SPILL, MASK_ENTRIES * MN_CYCLES};
    for (PeMemory memory = 0; memory < PE_MEMORY_COUNT; memory++)
        table->slot_counts[memory] = (sizes[memory] - table->uniform_counts[memory]) / MN_CYCLES;
    return table;
}

void pe_timetable_clear(PeTimetable *table, const PeChoices *choices) {
    table->choices = choices;
    memset(table->steps, 0, (size_t)table->length * sizeof *table->steps);
    memset(table->slots, 0, sizeof table->slots);
    memset(table->home_counts, 0, sizeof table->home_counts);
    memset(table->next_slots, 0, sizeof table->next_slots);
    table->length = table->change_count = 0;
    LIST_FOR (task, table->program->tasks)
        table->values[task_index] = (PeValue){.step = -1, .moved = -1, .uses_left = task.use_count};
}

void pe_set(PeTimetable *table, int *field, int value) {
    assert(table->change_count < PE_JOURNAL_SIZE);
    table->journal[table->change_count++] = (PeChange){field, *field};
    *field = value;
}

bool pe_undo(PeTimetable *table, int change_count) {
    while (table->change_count > change_count) {
        const PeChange *change = &table->journal[--table->change_count];
        *change->field = change->old;
    }
    return false;
}

bool pe_claim_unit(PeTimetable *table, int step, PeUnit unit, int task, PeRole role) {
    PeIssue *issue = &table->steps[step].issues[unit];
    if (issue->task)
        return false;
    pe_set(table, &issue->task, task);
    pe_set(table, &issue->role, (int)role);
    if (step >= table->length)
        pe_set(table, &table->length, step + 1);
    return true;
}

/* An LM has one port, and cannot be read at all while a write is under way. */
static bool lm_allows_read(const PeTimetable *table, int step, PeMemory memory, PeAddress address) {
    if (step < table->choices->first_reads[memory - PE_LM0])
        return false;
    for (int before = 1; before <= PE_LM_WRITE_STEPS && before <= step; before++)
        if (table->steps[step - before].writes[memory])
            return false;
    PeAddress written = table->steps[step].writes[memory];
    return !written || written == address;
}

static bool lm_allows_write(const PeTimetable *table, int step, PeMemory memory, PeAddress address) {
    for (int after = 1; after <= PE_LM_WRITE_STEPS; after++)
        if (table->steps[step + after].reads[memory])
            return false;
    PeAddress read = table->steps[step].reads[memory];
    return !read || read == address;
}

bool pe_claim_read(PeTimetable *table, int step, PeMemory memory, PeAddress address) {
    PeAddress *port = &table->steps[step].reads[memory];
    if (*port)
        return *port == address;
    if (pe_is_lm(memory) && !lm_allows_read(table, step, memory, address))
        return false;
    pe_set(table, port, address);
    return true;
}

bool pe_claim_write(PeTimetable *table, int step, PeMemory memory, PeAddress address, PeUnit unit) {
    PeStep *line = &table->steps[step];
    if (line->writes[memory] || (pe_is_lm(memory) && !lm_allows_write(table, step, memory, address)))
        return false;
    pe_set(table, &line->writes[memory], address);
    pe_set(table, &line->writers[memory], (int)unit);
    return true;
}

/* Slots are taken in turn, so that spare copies last. Returns -1 if none is free from this step on. */
static int free_slot(const PeTimetable *table, int step, PeMemory memory) {
    int count = table->slot_counts[memory], number = table->next_slots[memory];
    for (int tried = 0; tried < count; tried++, number++) {
        number = number < count ? number : 0;
        const PeSlot *slot = &table->slots[memory][number];
        if (!slot->task || (!slot->is_home && slot->last_use <= step && slot->written < step))
            return number;
    }
    return -1;
}

bool pe_keep(PeTimetable *table, int step, PeUnit unit, PeMemory memory, bool is_home) {
    int number = table->steps[step].writes[memory] ? -1 : free_slot(table, step, memory);
    if (number < 0 || !pe_claim_write(table, step, memory, pe_address(PE_SLOT, number), unit))
        return false;
    int task = table->steps[step].issues[unit].task;
    PeSlot *slot = &table->slots[memory][number];
    PeValue *value = &table->values[task];
    pe_set(table, &slot->task, task);
    pe_set(table, &slot->written, step);
    pe_set(table, &slot->last_use, step);
    pe_set(table, &value->slots[memory], number);
    pe_set(table, &table->next_slots[memory], number + 1);
    if (is_home) {
        pe_set(table, &slot->is_home, true);
        pe_set(table, &value->home, (int)memory);
        pe_set(table, &table->home_counts[memory], table->home_counts[memory] + 1);
    }
    return true;
}

bool pe_fetch(PeTimetable *table, int step, PeMemory memory, int task) {
    /* From a write to the first step that can read it. */
    static const int delays[] = {2, 2, 2, 1 + PE_LM_WRITE_STEPS, 1 + PE_LM_WRITE_STEPS, 1};
    const PeValue *value = &table->values[task];
    PeSlot *slot = &table->slots[memory][value->slots[memory]];
    if (slot->task == task) {
        if (step < slot->written + delays[memory] ||
            !pe_claim_read(table, step, memory, pe_address(PE_SLOT, value->slots[memory])))
            return false;
        if (step > slot->last_use)
            pe_set(table, &slot->last_use, step);
        return true;
    }
    const PeTask *source = &table->program->tasks.items[task];
    if (source->opcode == OP_INVARIANT)
        return source->uniform < table->uniform_counts[memory] &&
               pe_claim_read(table, step, memory, pe_address(PE_UNIFORM, source->uniform));
    return source->opcode == OP_LOAD && memory == pe_memory_of(source->place.bank) && step > value->step &&
           pe_claim_read(table, step, memory, pe_address_of_place(source));
}

void pe_count_use(PeTimetable *table, int task) {
    PeValue *value = &table->values[task];
    PeSlot *home = &table->slots[value->home][value->slots[value->home]];
    pe_set(table, &value->uses_left, value->uses_left - 1);
    if (value->uses_left || home->task != task || !home->is_home)
        return;
    pe_set(table, &home->is_home, false);
    pe_set(table, &table->home_counts[value->home], table->home_counts[value->home] - 1);
    if (home->last_use == home->written)
        pe_set(table, &table->steps[home->written].writes[value->home], PE_UNUSED);
}

PeUnit pe_unit_giving(const PeTimetable *table, int step, int task) {
    for (PeUnit unit = 0; step >= 0 && unit < PE_UNIT_COUNT; unit++) {
        const PeIssue *issue = &table->steps[step].issues[unit];
        if (issue->task == task && issue->role != PE_FIRST_HALF)
            return unit;
    }
    return PE_NO_UNIT;
}

static bool can_repeat_after(const PeTimetable *table, int period) {
    for (PeMemory memory = PE_LM0; memory <= PE_LM1; memory++)
        for (int read = 0; read < PE_LM_WRITE_STEPS; read++)
            for (int written = period + read - PE_LM_WRITE_STEPS; written < table->length; written++)
                if (written >= 0 && table->steps[read].reads[memory] && table->steps[written].writes[memory])
                    return false;
    return true;
}

int pe_period(const PeTimetable *table) {
    int period = table->length;
    while (!can_repeat_after(table, period))
        period++;
    return period;
}
