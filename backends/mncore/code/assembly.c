#include "backends/mncore/code/assembly.h"

#include "xcodeml/support/buffer.h"

typedef struct Assembler {
    Arena *arena;
    const PeTimetable *table;
    MnCode *code;
    Buffer text;             /* Of the piece that is being written. */
    unsigned *uniform_banks; /* The memories from which each is read, as bits. */
} Assembler;

static const char letters[] = {[PE_GRF0] = 'r', [PE_GRF1] = 's', [PE_LM0] = 'm', [PE_LM1] = 'n'};

static int word_of(const PeTimetable *table, PeMemory memory, PeAddress address) {
    int start = pe_is_lm(memory) ? MN_BANK_ROOM : 0, number = pe_number_of(address);
    bool is_slot = pe_space_of(address) == PE_SLOT;
    return 2 * (start + (is_slot ? number * MN_CYCLES : table->slot_counts[memory] * MN_CYCLES + number));
}

static void end_piece(Assembler *assembler, int operand) {
    Buffer *text = &assembler->text;
    PePiece piece = {arena_copy(assembler->arena, text->bytes, text->length), (int)text->length, operand};
    LIST_PUSH(assembler->arena, assembler->code->pieces, piece);
    text->length = 0;
}

static void put_location(Assembler *assembler, PeMemory memory, PeAddress address) {
    PeSpace space = pe_space_of(address);
    if (memory == PE_T) {
        buffer_puts(&assembler->text, "$t");
    } else if (memory == PE_MASKS) {
        buffer_printf(&assembler->text, "$omr%d", pe_number_of(address) + 1);
    } else if (space == PE_SLOT || space == PE_UNIFORM) {
        buffer_printf(&assembler->text, "$l%c%d%s", letters[memory], word_of(assembler->table, memory, address),
                      space == PE_SLOT ? "v" : "");
    } else {
        buffer_printf(&assembler->text, "$l%c%s", letters[memory], space == PE_INDEXED_PLACE ? "t" : "");
        end_piece(assembler, pe_number_of(address));
    }
    if (space == PE_UNIFORM)
        assembler->uniform_banks[pe_number_of(address)] |= 1U << memory;
}

static void put_mask(Assembler *assembler, const PeStep *step) {
    buffer_printf(&assembler->text, "/$imr%d", pe_number_of(step->reads[PE_MASKS]) + 1);
}

static void put_input(Assembler *assembler, const PeStep *step, int source, PeInput input) {
    buffer_puts(&assembler->text, input.is_negated ? " -" : " ");
    if (source >= PE_FORWARDED)
        buffer_puts(&assembler->text, source == PE_FORWARDED + PE_ALU ? "$aluf" : "$mauf");
    else
        put_location(assembler, (PeMemory)source, step->reads[source]);
    if (input.is_widened)
        buffer_putc(&assembler->text, 'e');
}

static void put_operation(Assembler *assembler, const PeStep *step, const PeIssue *issue) {
    const PeTask *task = &assembler->table->program->tasks.items[issue->task];
    if (issue->role == PE_MOVE) {
        buffer_puts(&assembler->text, pe_opcodes[OP_COPY].spelling);
        put_input(assembler, step, issue->sources[0], (PeInput){0});
        return;
    }
    bool is_second = issue->role == PE_SECOND_HALF;
    buffer_puts(&assembler->text, is_second ? "dvfmad" : pe_opcodes[task->opcode].spelling);
    if (task->inputs[PE_MASK_INPUT].task && task->opcode != OP_STORE)
        put_mask(assembler, step);
    for (int which = 0; which < (is_second ? 2 : PE_MAX_INPUTS) && task->inputs[which].task; which++)
        put_input(assembler, step, issue->sources[which], task->inputs[which]);
    if (is_second)
        put_input(assembler, step, PE_FORWARDED + PE_MAU, (PeInput){0});
    else if (task->opcode == OP_GATHER)
        put_input(assembler, step, PE_LM0, (PeInput){0});
    else if (pe_has_trait(task->opcode, PE_IS_IMMEDIATE))
        buffer_printf(&assembler->text, " ui\"0x%x\"", task->immediate);
}

static void put_outputs(Assembler *assembler, const PeStep *step, PeUnit unit) {
    bool has_output = false;
    for (PeMemory memory = 0; memory < PE_MEMORY_COUNT; memory++) {
        if (!step->writes[memory] || step->writers[memory] != (int)unit)
            continue;
        has_output = true;
        buffer_putc(&assembler->text, ' ');
        put_location(assembler, memory, step->writes[memory]);
        if (step->is_masked[memory])
            put_mask(assembler, step);
    }
    if (!has_output)
        buffer_puts(&assembler->text, " $nowrite");
}

static void put_line(Assembler *assembler, const PeStep *step) {
    bool is_empty = true;
    for (PeUnit unit = 0; unit < PE_UNIT_COUNT; unit++) {
        if (!step->issues[unit].task)
            continue;
        buffer_puts(&assembler->text, is_empty ? "" : "; ");
        put_operation(assembler, step, &step->issues[unit]);
        put_outputs(assembler, step, unit);
        is_empty = false;
    }
    buffer_puts(&assembler->text, is_empty ? "nop" : "");
    end_piece(assembler, PE_END_OF_LINE);
    assembler->code->cost.steps++;
    assembler->code->cost.mau_steps += step->issues[PE_MAU].task != 0;
}

/* Returns the node's reference among the code's uniforms. `numbers` has those of the nodes copied so far. */
static PeRef copy_uniform(Assembler *assembler, const PeGraph *graph, PeRef ref, PeRef *numbers) {
    if (ref <= 0)
        return ref ? -copy_uniform(assembler, graph, -ref, numbers) : 0;
    if (!numbers[ref]) {
        PeUniform uniform = {.node = *pe_node(graph, ref)};
        for (int which = 0; which < PE_MAX_INPUTS; which++)
            uniform.node.inputs[which] = copy_uniform(assembler, graph, uniform.node.inputs[which], numbers);
        uniform.node.mask = copy_uniform(assembler, graph, uniform.node.mask, numbers);
        numbers[ref] = assembler->code->uniforms.count;
        LIST_PUSH(assembler->arena, assembler->code->uniforms, uniform);
    }
    return numbers[ref];
}

static void add_uniforms(Assembler *assembler, Arena *scratch, const PeGraph *graph) {
    PeRef *numbers = arena_alloc(scratch, (size_t)graph->nodes.count * sizeof *numbers);
    LIST_PUSH(assembler->arena, assembler->code->uniforms, (PeUniform){0});
    LIST_FOR (ref, assembler->table->program->uniforms) {
        PeRef number = copy_uniform(assembler, graph, ref, numbers);
        PeUniform *uniform = &assembler->code->uniforms.items[number];
        int count = 0;
        for (PeMemory memory = 0; memory <= PE_LM1; memory++)
            if (assembler->uniform_banks[ref_index] >> memory & 1) {
                uniform->registers[count].letter = letters[memory];
                uniform->registers[count++].word = word_of(assembler->table, memory, pe_address(PE_UNIFORM, ref_index));
            }
    }
}

const MnCode *pe_assemble(Arena *arena, Arena *scratch, const PeGraph *graph, const PeTimetable *table) {
    Assembler assembler = {
        .arena = arena, .table = table, .code = ARENA_NEW(arena, MnCode), .text = buffer_new(scratch)};
    assembler.uniform_banks = arena_alloc(scratch, (size_t)table->program->uniforms.count * sizeof(unsigned));
    for (int step = 0, period = pe_period(table); step < period; step++)
        put_line(&assembler, &table->steps[step]);
    add_uniforms(&assembler, scratch, graph);
    return assembler.code;
}
