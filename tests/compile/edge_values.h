/* Words at which the compiler's rules start and stop holding. */
#ifndef RG_TESTS_COMPILE_EDGE_VALUES_H
#define RG_TESTS_COMPILE_EDGE_VALUES_H

#include <stdint.h>

static const uint32_t edge_wholes[] = {
    0,          1,          2,          3,          4,          7,          31,         32,
    33,         254,        255,        256,        0x7fff,     0x8000,     0xffff,     0x10000,
    0x10001,    0x00ff00ff, 0x01000001, 0x3fffffff, 0x40000000, 0x7ffffffe, 0x7fffffff, 0x80000000,
    0x80000001, 0x80008000, 0xc0000000, 0xffff0000, 0xfffffffc, 0xfffffffd, 0xfffffffe, 0xffffffff};

/* Zeros, denormals, powers of two with and without a normal reciprocal, their neighbours, and NaNs. */
static const uint32_t edge_reals[] = {
    0,          0x80000000, 0x00000001, 0x00200000, 0x00400000, 0x007fffff, 0x00800000, 0x01000000,
    0x3e800000, 0x3effffff, 0x3f000000, 0x3f7fffff, 0x3f800000, 0xbf800000, 0x3f800001, 0x3fc00000,
    0x40000000, 0xc0000000, 0x40400000, 0x437f0000, 0x4b000000, 0x4f000000, 0xcf000000, 0x4f800000,
    0x7e800000, 0x7f000000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7f800001, 0x7fc00000, 0xffffffff};

#endif
