/* What the simulator refuses, and that it refuses no more. */
#include "machine.h"

#include <string.h>

static MncoreError error;

static bool accepts_in(MncoreMode mode, const char *text, size_t length) {
    Mncore *machine = mncore_open(&(MncoreOptions){.generation = 2, .mode = mode, .flat = true}, &error);
    CHECK(machine);
    bool accepted = mncore_feed(machine, text, length, "f", 1, &error);
    mncore_close(machine);
    return accepted;
}

/* `message` is NULL for a text without a fault. */
static void expect(const char *text, const char *message) {
    bool accepted = accepts_in(MNCORE_CHECK, text, strlen(text));
    if (message ? !accepted && strstr(error.text, message) : accepted)
        return;
    fprintf(stderr, "%s\nshould give: %s\nand gave: %s\n", text, message ? message : "no error",
            accepted ? "no error" : error.text);
    exit(1);
}

static const struct {
    const char *write, *read;
    int steps;
} hazards[] = {
    {"zero $lm0", "linc $lm100 $t", 2},
    {"zero $ln0v", "linc $ln0v $t", 2},
    {"zero $lm0", "linc $ln0 $lm0", 0},
    {"zero $lr0v", "linc $lr0v $t", 1},
    {"zero $ls0", "linc $ls0 $t", 2},
    {"zero $lr0v", "linc $lr6 $t", 2},
    {"zero $lr0v", "linc $lr8v $t", 0},
    {"zero $llr0v", "iinc $r15 $t", 2},
    {"zero $lr0/1000", "linc $lr0 $t", 1},
    {"zero $lr0/$imr1", "linc $lr0 $t", 2},
    {"zero $t", "linc $t $lr0", 1},
    {"zero $t", "zero $lmt", 1},
    {"zero $mb", "linc $lm0 $t", 2},
    {"zero $lnb", "linc $ln0 $t", 2},
    {"zero $omr1", "zero $t/$imr1", 0},
    {"dmwrite $lr0 $lx0", "dmread $lx0 $t", 0},
    {"l1bmd $lr0 $lb0", "l1bmp $lb4000 $t", 2},
    {"l1bmd $lr0 $lb0", "l1bmd $lbi $t", 0},
    {"l1bmd $lr0 $lb0", "l2bm@0 $lb192 $lc0", 3},
    {"l1bmd $lr0 $lb0", "l2bmi@0 $lb0 $lb512", 2},
    {"l1bmd $lr0 $lb0", "l2bmd $lb256 $lc0", 0},
    {"l2bmb $lc0 $lb0", "l1bmd $lb0 $t", 2},
    {"l2bmb $lc0 $lb0", "l1bmm4 $lb0 $t", 1},
    {"l2bmb $lc0 $lb0", "l1bmd $lb64 $t", 0},
    {"l2bmb@1 $lc0 $lb0", "l2bm@1 $lb512 $lc0", 2},
    {"l2bmb@1 $lc0 $lb0", "l2bm@2 $lb0 $lc0", 0},
    {"l2bmi@0 $lb0 $lb64", "l1bmd $lb64 $t", 3},
    {"l2bmi@0 $lb0 $lb64", "l2bm@1 $lb512 $lc0", 3},
    {"l2bmi@0 $lb0 $lb64", "l2bm@0 $lb64 $lc0", 0},
    {"l2bmd $lb0 $lc0", "l2bmb $lc4096 $lb512", 3},
    {"l2bmd $lb0 $lc0", "mvd/n64 $lc0 $p0@0", 1},
    {"l2bmd $lb0 $lc0", "mvd/n64 $lc256 $p0@0", 0},
};

static void check_hazards(void) {
    for (int i = 0; i < COUNT(hazards); i++)
        for (int steps = 0; steps <= hazards[i].steps; steps++) {
            char text[256], message[64];
            sprintf(text, "%s\n%.*smvnop\n%s", hazards[i].write, 4 * steps, "nop\nnop\nnop\n", hazards[i].read);
            sprintf(message, "hazard with line 1: %d more step", hazards[i].steps - steps);
            expect(text, steps < hazards[i].steps ? message : NULL);
        }
}

static const char *const lines[][2] = {
    {"noforward; l2bmb $lc256 $lb0; l2bmdarw; l1bmrdfadd $lr8v $lb256; gmmul $lx $lm0v $ln0v/$imr1; gmwrite $ls0v "
     "$ly0; "
     "hrelu/$imr1 $t $t $t; wait i01",
     NULL},
    {"  ladd $lm0v $ln0v $lm0v $lr0 $t $omr15 # comment\r\n\nquit\nnot read", NULL},
    {"mvp/n128i05 $p0@0 $lc64@2.1\nl2bmb $lc192 $lb0\nl2bmb $lc64 $lb0; wait i05", NULL},
    {"d set $llb0n0c1b2 1 l1s2_3\nd geth $m1n0c0b0m0p0 2\nr 3 000000010 001 h1_2_3_4", NULL},
    {"zero $t; linc $lr0 $lr2", "1:10: error: a line can have only one ALU expression"},
    {"l1bmd $lb0 $t; l1bmd $lr0 $lb512", "only one L1BM transfer"},
    {"nop; zero $t", "nop can share its line only with wait"},
    {"wait i01", "wait cannot stand alone"},
    {"ladd $lr0v $lr8v $t", "1:12: error: GRF0 is read at two different addresses"},
    {"zero $lr0; dvpassa $t $lr8", "GRF0 is written twice"},
    {"linc $lm0 $lm2", "LM0 has one port"},
    {"imm i\"1\" $t; dvpassa $lm0 $lr0", "a line with imm cannot touch LM0"},
    {"zero $lr0/$imr1 $ls0/$imr2", "one entry and one width"},
    {"zero/$imr1 $t; dvpassa/$imr1 $t $lr0", "only one opcode"},
    {"zero $omr1; dvpassa $t $omr2", "a mask register is written twice"},
    {"dvpassa $t $t; dmwrite $t $lx0; dmread $ly0 $lr0", "only two of"},
    {"fvpassa $t $t; dmwrite $t $lx0", "one precision"},
    {"dmmulu $lx $t $t; dmwrite $t $lx0", "appears twice"},
    {"fvmul $t $lr0 $t; fmwrite $t $lx0", "must take their second input"},
    {"dvpassa $t $t\nlinc $aluf $lr0", "2:6: error: $aluf holds nothing"},
    {"l1bmd+1 $t $lbi\nl1bmd $lbi $t", "kind, width and rotation"},
    {"mvb/n64i02 $p0@0 $lc0\nl2bmb $lc0 $lb0", "the MV of line 1 may still be writing: 'wait i02' must come first"},
    {"mvp/n64 $p0@0 $d0@0\nmvp/n64 $p0@1 $p0@0", "may still be reading: give it a tag"},
    {"linc $t $omr1/1000\nzero $lr0/$imr1\nnop\nlinc $lr0 $t", NULL},
    {"linc $t $omr1/1000\nlinc $t $omr1\nzero $lr0/$imr1\nnop\nlinc $lr0 $t", "hazard with line 3"},
    {"frob $t", "1:1: error: unknown instruction 'frob'\nfrob $t\n^"},
    {"dadd $t $t $t", "the type of add"},
    {"dvmul $t $t $t", "needs 'u'"},
    {"linc $lq0 $t", "unknown operand '$lq0'"},
    {"linc $lr1 $t", "a multiple of 2"},
    {"linc $lr512 $t", "from 0 to 511"},
    {"linc $t", "expected 1 input and an output"},
    {"linc -$t $t", "cannot be negated"},
    {"ladd $t $peid $t", "only be the ALU's first input"},
    {"linc $t $nowrite $t", "the only output"},
    {"linc $lmt0j1 $t", "both 't' and 'j'"},
    {"zero $omr16", "from 1 to 15"},
    {"imm s\"40000\" $t", "from 0 to 32767"},
    {"l1bmd $lb32 $t", "a multiple of 64"},
    {"l2bmb@[0,1,2] $lc0 $lb0", "every combination"},
    {"mvp/n64 $lc0@0.0 $lc0@1.0", "takes these operands"},
    {"mvp/n65 $p0@0 $d0@0", "a multiple of 64"},
    {"mvb/n65536 $p0@0 $lc0", "larger than L2BM"},
    {"mvp/n64 $p0@0 $lc0@0.2", "an L2B must be from 0 to 1"},
    {"d set $lm0 2 l1", "1 of its 2 long words"},
    {"d getd $m0 1", "needs getf or geth"},
};

/* A damaged line runs, or gets a located error. */
static void check_damaged_lines(void) {
    static const char pieces[] = "$lmnrstvbi0123489@./-;[], \"dfhue\377";
    for (int round = 0; round < 6000; round++) {
        char text[512];
        int pick = random_below(COUNT(hazards));
        int length = round % 2 ? sprintf(text, "%s", lines[random_below(COUNT(lines))][0])
                               : sprintf(text, "%s\nnop/3\n%s", hazards[pick].write, hazards[pick].read);
        for (int changes = 1 + random_below(2); changes > 0; changes--)
            text[random_below(length)] = pieces[random_below(sizeof pieces)];
        length -= random_below(4) ? 0 : random_below(length);
        bool accepted = accepts_in(MNCORE_CHECK, text, length);
        CHECK(accepted ? accepts_in(MNCORE_TIMED, text, length)
                       : strncmp(error.text, "f:", 2) == 0 && strstr(error.text, "^"));
    }
}

int main(void) {
    check_hazards();
    for (int i = 0; i < COUNT(lines); i++)
        expect(lines[i][0], lines[i][1]);
    check_damaged_lines();
    return 0;
}
