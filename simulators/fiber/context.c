#include "simulators/fiber/context.h"

#ifdef FIBER_UNDER_ASAN
#include <sanitizer/common_interface_defs.h>

static void announce_stack(FiberContext *context, char *stack, size_t stack_size) {
    context->stack = stack;
    context->stack_size = stack_size;
}

static void announce_departure(FiberContext *from, FiberContext *to, void **fake_stack) {
    to->switched_from = from;
    __sanitizer_start_switch_fiber(fake_stack, to->stack, to->stack_size);
}

/* This is also how the bounds of a thread's own stack become known. */
static void announce_arrival(FiberContext *context, void *fake_stack) {
    FiberContext *from = context->switched_from;
    __sanitizer_finish_switch_fiber(fake_stack, &from->stack, &from->stack_size);
}
#else
#define announce_stack(context, stack, stack_size) ((void)0)
#define announce_departure(from, to, fake_stack) ((void)(fake_stack))
#define announce_arrival(context, fake_stack) ((void)0)
#endif

static void begin(FiberContext *context) {
    announce_arrival(context, NULL);
    context->entry(context->argument);
}

#ifdef FIBER_OWN_SWITCH

/* What fiber_swap_stacks leaves on a stack. */
typedef struct SavedRegisters {
    uintptr_t r15, r14, r13, r12, rbx, rbp, return_address;
} SavedRegisters;

__attribute__((visibility("hidden"))) uint64_t fiber_swap_stacks(void **save, void *resume, uint64_t result);
__attribute__((visibility("hidden"))) void fiber_first_frame(void);

__asm__(".pushsection .text\n"
        ".p2align 4\n"
        ".globl fiber_swap_stacks\n"
        ".hidden fiber_swap_stacks\n"
        ".type fiber_swap_stacks, @function\n"
        "fiber_swap_stacks:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov %rsi, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    mov %rdx, %rax\n"
        "    pop %rcx; jmp *%rcx\n" /* Unlike a return, a jump is predicted from where it went before. */
        ".size fiber_swap_stacks, . - fiber_swap_stacks\n"
        ".globl fiber_first_frame\n"
        ".hidden fiber_first_frame\n"
        ".type fiber_first_frame, @function\n"
        "fiber_first_frame:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined %rip\n" /* Backtraces end here. */
        "    mov %r12, %rdi\n"
        "    call *%rbx\n"
        "    ud2\n"
        "    .cfi_endproc\n"
        ".size fiber_first_frame, . - fiber_first_frame\n"
        ".popsection\n");

static void prepare_machine(FiberContext *context, char *stack, size_t stack_size) {
    SavedRegisters *saved = (SavedRegisters *)(stack + stack_size) - 1;
    *saved = (SavedRegisters){
        .r12 = (uintptr_t)context, .rbx = (uintptr_t)begin, .return_address = (uintptr_t)fiber_first_frame};
    context->stack_pointer = saved;
}

static uint64_t switch_machine(FiberContext *from, FiberContext *to) {
    return fiber_swap_stacks(&from->stack_pointer, to->stack_pointer, to->message);
}

#else

/* makecontext passes only ints. */
static void begin_with_halves(unsigned high, unsigned low) {
    begin((FiberContext *)(uintptr_t)((uint64_t)high << 32 | low));
}

static void prepare_machine(FiberContext *context, char *stack, size_t stack_size) {
    uint64_t address = (uintptr_t)context;
    getcontext(&context->machine);
    context->machine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = stack_size};
    context->machine.uc_link = NULL;
    makecontext(&context->machine, (void (*)(void))begin_with_halves, 2, (unsigned)(address >> 32), (unsigned)address);
}

static uint64_t switch_machine(FiberContext *from, FiberContext *to) {
    swapcontext(&from->machine, &to->machine);
    return from->message;
}

#endif

void fiber_context_prepare(FiberContext *context, char *stack, size_t stack_size, void (*entry)(void *argument),
                           void *argument) {
    context->entry = entry;
    context->argument = argument;
    announce_stack(context, stack, stack_size);
    prepare_machine(context, stack, stack_size);
}

uint64_t fiber_context_switch(FiberContext *from, FiberContext *to) {
    void *fake_stack = NULL;
    announce_departure(from, to, &fake_stack);
    uint64_t message = switch_machine(from, to);
    announce_arrival(from, fake_stack);
    return message;
}
