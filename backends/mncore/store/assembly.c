#include "backends/mncore/store/assembly.h"

#include <stdio.h>

#define PE_NUMBER "$ls504v"
#define TEMPORARY "$lr504v"

/* l2bmd takes turns among the L1Bs with runs of this many long words, and moves one run of each in a cycle. */
enum { RUN = 8, DEALT_IN_A_STEP = RUN * MN_CYCLES };

MnSlots mn_some_slots(MnSlots slots, int first, int count) {
    int left = slots.count - first;
    return (MnSlots){slots.bank, slots.addresses + first, count < left ? count : left};
}

MnOperand mn_lm_quad(MnSlots slots, int quad) {
    int words[MN_CYCLES];
    for (int cycle = 0, slot = quad * MN_CYCLES; cycle < MN_CYCLES; cycle++, slot++)
        words[cycle] = 2 * (slot < slots.count ? slots.addresses[slot] : MN_BANK_ROOM + cycle);
    char letter = slots.bank == MN_LM0 ? 'm' : 'n';
    MnOperand operand;
    if (words[1] == words[0] + 2 && words[2] == words[1] + 2 && words[3] == words[2] + 2)
        snprintf(operand.text, sizeof operand.text, "$l%c%dv", letter, words[0]);
    else
        snprintf(operand.text, sizeof operand.text, "$l%c[%d,%d,%d,%d]", letter, words[0], words[1], words[2],
                 words[3]);
    return operand;
}

int mn_group_of(const MnStream *stream, int pe) {
    return pe / (mn_stream_pe_count(stream) / MN_GROUPS);
}

MnOperand mn_l2bm_of(const MnStream *stream, int pe, int address) {
    int l2b = pe % (mn_stream_pe_count(stream) / MN_GROUPS) / MN_L2B_PES;
    MnOperand operand;
    snprintf(operand.text, sizeof operand.text, "$lc%d@%d.%d", address, mn_group_of(stream, pe), l2b);
    return operand;
}

void mn_number_pes(MnStream *stream) {
    mn_stream_printf(stream, 1, "imm i\"%d\" $nowrite", __builtin_ctz(MN_L2B_PES));
    mn_stream_printf(stream, 1, "ilsl $l2bid $aluf " TEMPORARY);
    mn_stream_printf(stream, 1, "imm i\"%d\" $nowrite", __builtin_ctz(MN_L1B_PES));
    mn_stream_printf(stream, 1, "ilsl $l1bid $aluf $nowrite");
    mn_stream_printf(stream, 1, "ior $aluf " TEMPORARY " $nowrite");
    mn_stream_printf(stream, 1, "ior $peid $aluf " PE_NUMBER);
}

const char *mn_select_pes(MnStream *stream, MnPeSet pes) {
    if (!pes.bits)
        return "";
    mn_stream_printf(stream, 1, "imm i\"%d\" " TEMPORARY, pes.bits);
    mn_stream_printf(stream, 1, "imm i\"%d\" $nowrite", pes.value);
    mn_stream_printf(stream, 1, "ixor $aluf " PE_NUMBER " $nowrite");
    mn_stream_printf(stream, 1, "iand $aluf " TEMPORARY " $omr1");
    return "/$imr1";
}

void mn_gather_l1bms(MnStream *stream, int l1bm_address, int l2bm_address, int size) {
    for (int done = 0; done < size; done += DEALT_IN_A_STEP)
        mn_stream_printf(stream, 1, "l2bmd $lb%d $lc%d", l1bm_address + done, l2bm_address + done * MN_L2B_L1BS);
}

void mn_deal_to_l1bms(MnStream *stream, int l2bm_address, int l1bm_address, int size) {
    for (int done = 0; done < size; done += DEALT_IN_A_STEP)
        mn_stream_printf(stream, 1, "l2bmd $lc%d $lb%d", l2bm_address + done * MN_L2B_L1BS, l1bm_address + done);
}

int mn_interleaved_address(int l1b, int address) {
    return (address / RUN * MN_L2B_L1BS + l1b) * RUN + address % RUN;
}

void mn_fetch_from_l1bm(MnStream *stream, int l1b, int l1bm_address, int l2bm_address, int size) {
    for (int done = 0; done < size; done += MN_ROW)
        mn_stream_printf(stream, 1, "l2bm@%d $lb%d $lc%d", l1b, l1bm_address + done, l2bm_address + done);
}

void mn_send_to_l1bms(MnStream *stream, int l1b, int free_bits, int l2bm_address, int l1bm_address, int size) {
    for (int done = 0; done < size; done += MN_ROW)
        mn_stream_printf(stream, 1, "l2bmb@%d/%d $lc%d $lb%d", l1b & ~free_bits, free_bits, l2bm_address + done,
                         l1bm_address + done);
}

void mn_wait_for(MnStream *stream, int tag) {
    mn_stream_printf(stream, 1, "nop; wait i%02x", tag);
}
