/* A shared library starts before the program and ends after it. A priority below 101, the earliest that programs may
 * use, keeps that order. */
SECTIONS {
    .init_array.00100 0 : { KEEP(*(SORT(.init_array.*))) KEEP(*(.init_array)) }
    .fini_array.00100 0 : { KEEP(*(SORT(.fini_array.*))) KEEP(*(.fini_array)) }
}
