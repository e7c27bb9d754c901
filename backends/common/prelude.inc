/// ACCC_ALIGNED
#ifdef __CUDACC__ /* NVRTC ignores GNU attributes. */
#define ACCC_ALIGNED(bytes) __align__(bytes)
#else
#define ACCC_ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/// accc_f32_to_bits
ACCC_ROUTINE unsigned accc_f32_to_bits(float value) {
    union {
        float value;
        unsigned bits;
    } both;
    both.value = value;
    return both.bits;
}

/// accc_f32_from_bits
ACCC_ROUTINE float accc_f32_from_bits(unsigned bits) {
    union {
        float value;
        unsigned bits;
    } both;
    both.bits = bits;
    return both.value;
}

/// accc_f64_to_bits
ACCC_ROUTINE unsigned long accc_f64_to_bits(double value) {
    union {
        double value;
        unsigned long bits;
    } both;
    both.value = value;
    return both.bits;
}

/// accc_f64_from_bits
ACCC_ROUTINE double accc_f64_from_bits(unsigned long bits) {
    union {
        double value;
        unsigned long bits;
    } both;
    both.bits = bits;
    return both.value;
}

/// accc_f80
/* The host's long double: a 64-bit significand with its leading one, then 15 bits of exponent and the sign. */
typedef struct ACCC_ALIGNED(16) accc_f80 {
    unsigned long significand, top;
} accc_f80;

/// accc_f80_load
ACCC_ROUTINE double accc_f80_load(accc_f80 stored) {
    int exponent = (int)(stored.top & 0x7fff);
    double magnitude = ldexp((double)stored.significand, exponent - 16383 - 63);
    if (exponent == 0x7fff)
        magnitude = accc_f64_from_bits(stored.significand << 1 ? 0x7ff8000000000000UL : 0x7ff0000000000000UL);
    return stored.top & 0x8000 ? -magnitude : magnitude;
}

/// accc_f80_store
ACCC_ROUTINE accc_f80 accc_f80_store(double value) {
    int is_subnormal = fabs(value) < 2.2250738585072014e-308;
    unsigned long bits = accc_f64_to_bits(is_subnormal ? value * 18446744073709551616.0 : value);
    unsigned long exponent = bits >> 52 & 0x7ff;
    accc_f80 stored;
    stored.significand = exponent ? 1UL << 63 | bits << 11 : 0;
    stored.top = exponent == 0x7ff ? 0x7fff : exponent ? exponent + 16383 - 1023 - 64 * is_subnormal : 0;
    stored.top |= bits >> 63 << 15;
    return stored;
}
