/* Where the transfers below L2BM put each long word. */
#include "machine.h"

/* Every long word tells where it was: its memory's number, and its address. */
static uint64_t label(int owner, int address) {
    return (uint64_t)(owner + 1) << 32 | address;
}

static void label_memory(int owner, int count, const char *operand) {
    uint64_t values[512];
    for (int address = 0; address < count; address++)
        values[address] = label(owner, address);
    put(values, count, "%s", operand);
}

/* In the first L2B. Each L1B has its own labels, but those from the fourth on are alike. */
static int l1b_label(int l1b) {
    return l1b < 3 ? l1b : 3;
}

typedef struct Layout {
    const char *down, *up;
    int long_words, stride;
    int sender; /* The MAB, or -1 for all. */
    int quad_step, mab_step, rotation;
} Layout;

static int offset_of(Layout layout, int pe, int rotation) {
    int mab = (pe / 4 + rotation + 16) % 16;
    return layout.stride == 1 ? 0 : mab / 4 * layout.quad_step + mab * layout.mab_step + pe % 4;
}

static void check_down(Layout layout) {
    start(2);
    label_memory(3, 512, "$lb0");
    for (int l1b = 0; l1b < 3; l1b++) {
        char operand[32];
        sprintf(operand, "$lb0n0c0b%d", l1b);
        label_memory(l1b, 512, operand);
    }
    run("%s $%sb128 $llr0v", layout.down, layout.long_words == 2 ? "ll" : "l");
    const uint64_t *got = get(8, "$lr0n0c0");
    for (int i = 0; i < 512 * 8; i++) {
        int pe = i / 8, cycle = i / 2 % 4, low = i % 2;
        int address = 128 + cycle * layout.stride + offset_of(layout, pe % 64, -layout.rotation) + 4 * low;
        CHECK_BITS(low < layout.long_words ? label(l1b_label(pe / 64), address) : 0, got[i]);
    }
}

static bool sends(Layout layout, int mab) {
    return layout.sender < 0 || (layout.quad_step ? mab % 4 : mab) == layout.sender;
}

static void check_up(Layout layout) {
    uint64_t values[128 * 8];
    for (int i = 0; i < COUNT(values); i++)
        values[i] = label(i / 8, i % 8);
    start(2);
    put_in_pes(values, 8, 128, "$lm");
    const char *width = layout.long_words == 2 ? "ll" : "l";
    run("%s $llm0v $%sb128\n%s $%sbi $llr0v", layout.up, width, layout.down, width);
    const uint64_t *got = get(512, "$lb0n0c0b1");
    int written = 0;
    for (int address = 0; address < 512; address++)
        written += got[address] != 0;
    CHECK_EQUAL(4 * layout.stride, written);
    for (int i = 0; i < 64 * 8; i++) {
        int pe = i / 8, cycle = i / 2 % 4, low = i % 2;
        if (sends(layout, pe / 4) && low < layout.long_words)
            CHECK_BITS(values[64 * 8 + i],
                       got[128 + cycle * layout.stride + offset_of(layout, pe, layout.rotation) + 4 * low]);
    }
    got = get(8, "$lr0n0c0b1");
    for (int i = 0; i < 64 * 8; i++) {
        int mab = i / 32;
        int from = layout.sender < 0 ? (mab + 16 - layout.rotation) % 16
                                     : layout.sender + (layout.quad_step ? mab / 4 * 4 : 0);
        CHECK_BITS(i % 2 < layout.long_words ? values[64 * 8 + from * 32 + i % 32] : 0, got[i]);
    }
}

static void check_l1bm(void) {
    static const Layout layouts[] = {
        {"l1bmp", NULL, 1, 1, 0, 0, 0, 0},          {"l1bmp", NULL, 2, 1, 0, 0, 0, 0},
        {"l1bmm", "l1bmm@13", 1, 4, 13, 0, 0, 0},   {"l1bmm", "l1bmm@2", 2, 8, 2, 0, 0, 0},
        {"l1bmm4", "l1bmm4@3", 1, 16, 3, 4, 0, 0},  {"l1bmm4", "l1bmm4@1", 2, 32, 1, 8, 0, 0},
        {"l1bmd", "l1bmd", 1, 64, -1, 0, 4, 0},     {"l1bmd+3", "l1bmd+3", 1, 64, -1, 0, 4, 3},
        {"l1bmd-1", "l1bmd-1", 1, 64, -1, 0, 4, -1}};
    for (int i = 0; i < COUNT(layouts); i++) {
        check_down(layouts[i]);
        if (layouts[i].up)
            check_up(layouts[i]);
    }
    start(2);
    run("lpassa $peid $nowrite\nl1bmd $aluf $lbi\nl1bmd $lbi $lr0; l1bmd $lm0 $lb0; noforward\nl1bmd $lbi $ls0");
    CHECK_BITS(0, get_one("$lb5n0c0b0"));
    CHECK_BITS(5, get_one("$lr0n0c0b0m1p1"));
    CHECK_BITS(5, get_one("$ls0n0c0b0m1p1"));
}

static void check_l2bm_down(int generation) {
    start(generation);
    const char *last = generation == 1 ? "n3c3" : "n3c1";
    char operand[32];
    sprintf(operand, "$lc0%s", last);
    label_memory(0, 512, operand);
    run("l2bmb@[1,3] $lc16 $lb0\nl2bmb2 $lc64 $lb64\nl2bmd@4/3 $lc128 $lb128\nl2bmb $lc32752 $lb8176");
    const uint64_t *got = get(160, "$lb0%s", last);
    for (int l1b = 0; l1b < 8; l1b++, got += 160)
        for (int i = 0; i < 64; i++) {
            CHECK_BITS(i < 48 ? label(0, i) : l1b == 1 || l1b == 3 ? label(0, 16 + i) : 0, got[i]);
            CHECK_BITS(label(0, 64 + i / 16 * 64 + l1b / 2 * 16 + i % 16), got[64 + i]);
            CHECK_BITS(l1b >= 4 ? label(0, 128 + i / 2 / 8 * 64 + 8 * l1b + i / 2 % 8) : 0, got[128 + i / 2]);
        }
}

static void check_l2bm_up(void) {
    start(2);
    for (int l1b = 0; l1b < 8; l1b++) {
        char operand[32];
        sprintf(operand, "$lb0n2c1b%d", l1b);
        label_memory(l1b, 128, operand);
    }
    run("l2bm@6 $lb16 $lc0\nl2bmd $lb8 $lc64\nl2bmi@2/5 $lb32 $lb128");
    const uint64_t *got = get(320, "$lc0n2c1");
    for (int i = 0; i < 320; i++)
        CHECK_BITS(i < 64 ? label(6, 16 + i) : label(i / 8 % 8, i / 64 * 8 + i % 8), got[i]);
    got = get(64, "$lb128n2c1");
    for (int i = 0; i < 8 * 64; i++)
        CHECK_BITS(i / 64 & 2 ? 0 : label(i / 64 | 2, 32 + i % 64), got[i]);
}

int main(void) {
    check_l1bm();
    check_l2bm_down(1);
    check_l2bm_down(2);
    check_l2bm_up();
    return 0;
}
