/* A line of assembly, parsed. Every `at` points into the line, for messages. */
#ifndef ACCC_SIMULATORS_MNCORE_ASSEMBLY_STATEMENT_H
#define ACCC_SIMULATORS_MNCORE_ASSEMBLY_STATEMENT_H

#include "simulators/mncore/shape.h"

#include <stdint.h>

/* An identifier, its name in messages, and the number of its addresses. */
#define PLACES(X)                                 \
    X(GRF0, "GRF0", GRF_WORDS)                    \
    X(GRF1, "GRF1", GRF_WORDS)                    \
    X(T, "the T register", 0)                     \
    X(LM0, "LM0", LM_WORDS)                       \
    X(LM1, "LM1", LM_WORDS)                       \
    X(MASK, "a mask register", FIRST_FIXED_MASK)  \
    X(BASE0, "LM0's base register", 0)            \
    X(BASE1, "LM1's base register", 0)            \
    X(NOWRITE, "$nowrite", 0)                     \
    X(ALUF, "$aluf", 0)                           \
    X(MAUF, "$mauf", 0)                           \
    X(LBF, "$lbf", 0)                             \
    X(MREADF, "$mreadf", 0)                       \
    X(L2BID, "$l2bid", 0)                         \
    X(L1BID, "$l1bid", 0)                         \
    X(MABID, "$mabid", 0)                         \
    X(PEID, "$peid", 0)                           \
    X(SUBPEID, "$subpeid", 0)                     \
    X(MSB1, "$msb1", 0)                           \
    X(MATRIX_X, "matrix register x", MATRIX_ROWS) \
    X(MATRIX_Y, "matrix register y", MATRIX_ROWS) \
    X(L1BM, "L1BM", L1BM_LONG_WORDS)              \
    X(TURNAROUND, "$lbi", 0)                      \
    X(L2BM, "L2BM", L2BM_LONG_WORDS)              \
    X(PDM, "PDM", PDM_LONG_WORDS)                 \
    X(DRAM, "DRAM", DRAM_LONG_WORDS)              \
    X(DAR, "the DAR", DAR_ENTRIES)

#define AS_PLACE(id, name, size) PLACE_##id,
typedef enum Place { PLACES(AS_PLACE) PLACE_COUNT } Place;
#undef AS_PLACE

typedef uint32_t PlaceSet;
#define ONLY(id) ((PlaceSet)1 << PLACE_##id)
enum {
    LOCAL_MEMORIES = ONLY(LM0) | ONLY(LM1),
    PE_MEMORIES = ONLY(GRF0) | ONLY(GRF1) | ONLY(T) | LOCAL_MEMORIES,
    BASE_REGISTERS = ONLY(BASE0) | ONLY(BASE1),
    FORWARDED = ONLY(ALUF) | ONLY(MAUF) | ONLY(LBF) | ONLY(MREADF),
    FIXED_INPUTS = ONLY(L2BID) | ONLY(L1BID) | ONLY(MABID) | ONLY(PEID) | ONLY(SUBPEID) | ONLY(MSB1),
    MATRICES = ONLY(MATRIX_X) | ONLY(MATRIX_Y),
};

static inline bool place_in(Place place, PlaceSet places) {
    return places >> place & 1;
}

const char *place_name(Place place);
uint32_t place_size(Place place);

/* Entry 0 masks nothing. */
typedef struct Mask {
    bool given;
    bool wide; /* Its bits cover the words of two long words, not the half words of one. */
    uint8_t entry;
} Mask;

/* The cycles in which a mask may let something through: bit c for cycle c. */
unsigned mask_cycles(Mask mask);

enum { UNSPECIFIED = -1 };

typedef struct Operand {
    const char *at;
    Place place;
    int words; /* Of an access: 1, 2 or 4. */
    bool has_address;
    uint32_t address[CYCLES];
    bool indexed;   /* $lmt adds T to the address. $di has a DAR entry for its address. */
    int bumped_pes; /* This many PEs of each MAB add one access to the address. */
    int group, l2b; /* Or UNSPECIFIED. */
    bool negated, widened, rounded;
    Mask mask;
} Operand;

/* An identifier, its spelling, its types, those that also take `u`, and the number of its inputs. */
#define ALU_LANE_OPERATIONS(X)             \
    X(PASSA, "passa", "dfhlis", "", 1)     \
    X(ADD, "add", "lis", "lis", 2)         \
    X(SUB, "sub", "lis", "lis", 2)         \
    X(INC, "inc", "lis", "lis", 1)         \
    X(DEC, "dec", "lis", "lis", 1)         \
    X(AND, "and", "lis", "", 2)            \
    X(OR, "or", "lis", "", 2)              \
    X(XOR, "xor", "lis", "", 2)            \
    X(NOT, "not", "lis", "", 1)            \
    X(LNOT, "lnot", "lis", "", 1)          \
    X(LSL, "lsl", "lis", "", 2)            \
    X(LSR, "lsr", "lis", "lis", 2)         \
    X(BSL, "bsl", "lis", "", 2)            \
    X(BSR, "bsr", "lis", "", 2)            \
    X(MAX, "max", "dfhlis", "lis", 2)      \
    X(MIN, "min", "dfhlis", "lis", 2)      \
    X(FLOOR, "floor", "dfh", "", 1)        \
    X(FTOI, "ftoi", "dfh", "dfh", 1)       \
    X(RSQRT, "rsqrt", "dfh", "", 1)        \
    X(PACKBIT, "packbit", "dfhlis", "", 2) \
    X(RELU, "relu", "dfh", "", 2)          \
    X(RELU0, "relu0", "dfh", "", 2)        \
    X(RELU1, "relu1", "dfh", "", 2)        \
    X(RELU2, "relu2", "dfh", "", 2)        \
    X(RELU3, "relu3", "dfh", "", 2)        \
    X(LRELUD, "lrelud", "dfh", "", 2)      \
    X(LRELUO, "lreluo", "dfh", "", 2)      \
    X(ILRELUD, "ilrelud", "dfh", "", 2)

#define AS_OPCODE(id, name, types, unsigned_types, inputs) OP_##id,
typedef enum Opcode {
    ALU_LANE_OPERATIONS(AS_OPCODE) LANE_OPCODE_COUNT,
    OP_IMM = LANE_OPCODE_COUNT,
    OP_ZERO,
    OP_MSL,
    OP_MSR,
    OP_BFN,
    OP_BFE,

    OP_VFMA,
    OP_VMUL,
    OP_VADD,
    OP_VPASSA,
    OP_MFMA,
    OP_MMUL,
    OP_MWRITE,
    OP_MREAD,

    /* A transfer's opcode gives its layout, in either direction. A reduction has that of the matching broadcast. */
    OP_L1BMP,
    OP_L1BMM,
    OP_L1BMM4,
    OP_L1BMD,
    OP_L2BM,
    OP_L2BMB,
    OP_L2BMB2,
    OP_L2BMD,
    OP_L2BMI,
    OP_L2BMDARS,
} Opcode;
#undef AS_OPCODE

typedef enum Reducer {
    REDUCE_NOTHING,
    REDUCE_FADD,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_IADD,
    REDUCE_BAND,
    REDUCE_BOR,
    REDUCE_AND,
    REDUCE_OR,
} Reducer;

/* A step has at most one expression for each. The first four forward their results. */
typedef enum Unit {
    UNIT_ALU,
    UNIT_MAU,
    UNIT_L1BM_DOWN,
    UNIT_MATRIX_READ,
    UNIT_MATRIX_WRITE,
    UNIT_L1BM_UP,
    UNIT_L2BM,
    UNIT_DAR_WRITE,
    UNIT_NOP,
    UNIT_NOFORWARD,
    UNIT_WAIT,
    UNIT_COUNT,
    FORWARDING_UNITS = UNIT_MATRIX_WRITE,
} Unit;

static inline Unit unit_forwarding_to(Place place) {
    return place == PLACE_ALUF   ? UNIT_ALU
           : place == PLACE_MAUF ? UNIT_MAU
           : place == PLACE_LBF  ? UNIT_L1BM_DOWN
                                 : UNIT_MATRIX_READ;
}

/* Which two PEs of a MAB multiply doubles. */
typedef enum Multipliers { ALL_PES, UPPER_PES, LOWER_PES } Multipliers;

/* Enough for an output in every place that a PE can write. */
enum { MAX_OPERANDS = 11 };

typedef struct Expression {
    const char *at;
    Unit unit;
    Opcode opcode;
    char type; /* One of "dfghlis", or 0. */
    bool is_unsigned;
    bool narrows;
    Multipliers multipliers;
    Reducer reducer;
    uint64_t immediate; /* Of `imm`: a long word. */
    int kept_bits;      /* Of `hbfn` and `hbfe`. */
    int mab;            /* That sends to L1BM, or UNSPECIFIED. */
    int rotation;       /* In MABs, from 0 to 15. */
    unsigned l1bs;      /* Bit b for L1B b. */
    unsigned free_bits; /* Those in which the numbers of `l1bs` differ. */
    Mask zero_flush;
    int input_count, operand_count;
    Operand *operands; /* Inputs, then outputs. */
} Expression;

static inline int type_bits(char type) {
    return type == 'h' || type == 's' ? 16 : type == 'f' || type == 'g' || type == 'i' ? 32 : 64;
}

static inline bool type_is_float(char type) {
    return type == 'd' || type == 'f' || type == 'g' || type == 'h';
}

/* The MAU adds the products of halves as singles. */
static inline int sum_bits(char type) {
    return type == 'd' ? 64 : 32;
}

/* Whether the input is what the MAU adds to its product. */
bool input_is_addend(const Expression *expression, int index);
/* The width of the input's elements, and the long words that the unit takes of it, after any `e` or `r`. */
int input_bits(const Expression *expression, int index);
int input_long_words(const Expression *expression, int index);

bool writes_mask(const Expression *expression);

/* By how much the address of a transfer's operand in L1BM or L2BM advances in a cycle, and how far the cycle reaches.
 */
int transfer_stride(const Expression *transfer, const Operand *operand);
int transfer_span(const Expression *transfer, const Operand *operand);

/* The operand in L1BM, or $lbi, of a transfer between L1BM and the PEs. */
static inline const Operand *l1bm_operand(const Expression *transfer) {
    return &transfer->operands[transfer->unit == UNIT_L1BM_UP];
}

/* The L1Bs whose L1BM an L2BM expression writes. */
unsigned transfer_receivers(const Expression *transfer);

typedef struct Step {
    int count;
    Expression expressions[UNIT_COUNT];
    const Expression *of[UNIT_COUNT]; /* NULL for an idle unit. */
    int repeats;                      /* More than 1 only for `nop/n`. */
    int wait_tag;                     /* Or 0. */
    Operand operands[UNIT_COUNT + 1][MAX_OPERANDS];
} Step;

/* What a `mask` statement sets. */
typedef struct StandingMask {
    Mask mask;
    PlaceSet places;
} StandingMask;

typedef enum MoveKind { MOVE_NOTHING, MOVE_COPY, MOVE_ALL, MOVE_PAIRS, MOVE_ACROSS, MOVE_DEAL } MoveKind;

/* An MV. A reduction has the kind of the matching broadcast: ALL for mvb and mvr, PAIRS for mvb2, ACROSS for mvb4. */
typedef struct Move {
    const char *at;
    MoveKind kind;
    Reducer reducer;
    char type;
    uint32_t size;
    int tag;                 /* Or 0. */
    uint32_t runs_per_entry; /* `nd`, or 0 for one DAR entry throughout. */
    Operand from, to;
} Move;

/* An MV works in runs of this many long words. */
enum { RUN = 16 };

/* The side that the size counts: L2BM, or else PDM. The other is the far side. */
const Operand *move_near_side(const Move *move);
const Operand *move_far_side(const Move *move);

/* The long words that an MV touches in each memory of one of its sides. */
uint64_t move_extent(const Move *move, const Operand *side, const Shape *shape);

/* The memories of that side: bit g for group g, or bit n for L2B n of the machine. */
unsigned move_memories(const Operand *side, const Shape *shape);

typedef enum Level { LEVEL_GROUP, LEVEL_L2B, LEVEL_L1B, LEVEL_MAB, LEVEL_PE, LEVEL_COUNT } Level;

#define LEVEL_LETTERS "ncbmp"

int level_size(Level level, const Shape *shape);

/* `d get`, `d set` and `r`. */
typedef struct Debug {
    Operand memory;
    int selected[LEVEL_COUNT]; /* Or UNSPECIFIED, for all. */
    uint32_t count;
    char type;                 /* Of `d get`: one of "dfh", or 0. */
    const char *memory_end;    /* `d get` quotes its operand. */
    const char *payload, *end; /* Has been checked. */
} Debug;

typedef enum StatementKind {
    STATEMENT_EMPTY,
    STATEMENT_QUIT,
    STATEMENT_STEP,
    STATEMENT_MASK,
    STATEMENT_MOVE,
    STATEMENT_GET,
    STATEMENT_SET,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    union {
        Step step;
        StandingMask mask;
        Move move;
        Debug debug;
    };
} Statement;

#endif
