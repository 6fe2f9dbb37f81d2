//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The loops in lookup.go are the plain ones that these replace.

// SPLIT puts the low nibbles of 32 codes in LOW and their planes in HIGH. NoCode
// gets the plane 255, which no window has.
#define SPLIT(offset, LOW, HIGH) \
	VMOVDQU   offset(SI), Y8        \
	VMOVDQU   (offset+32)(SI), Y9   \
	VPSRLW    $4, Y8, Y10           \
	VPSRLW    $4, Y9, Y11           \
	VPACKUSWB Y11, Y10, HIGH        \
	VPERMQ    $0xd8, HIGH, HIGH     \
	VPAND     Y13, Y8, Y8           \
	VPAND     Y13, Y9, Y9           \
	VPACKUSWB Y9, Y8, LOW           \
	VPERMQ    $0xd8, LOW, LOW       \
	VPXOR     Y15, LOW, LOW

// PLANE writes 32 bytes of the plane Y14, and clears bits of Y8 if a code lies in it.
// LOW holds the complements of the nibbles.
#define PLANE(offset, LOW, HIGH) \
	VPCMPEQB HIGH, Y14, Y9  \
	VPAND    LOW, Y9, Y9    \
	VPXOR    Y15, Y9, Y9    \
	VPAND    Y9, Y8, Y8     \
	VMOVDQU  Y9, offset(DI)

// func spreadNibblesAVX2(planes *byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64)
TEXT ·spreadNibblesAVX2(SB), NOSPLIT, $0-56
	MOVQ     planes+0(FP), DI
	MOVQ     stride+8(FP), DX
	MOVQ     codes+16(FP), SI
	MOVQ     stamps_base+24(FP), R8
	MOVQ     stamps_len+32(FP), CX
	MOVQ     stamp+48(FP), R9
	VPCMPEQB Y15, Y15, Y15
	VPSRLW   $12, Y15, Y13
	VPXOR    Y14, Y14, Y14
	SPLIT(0, Y0, Y1)
	SPLIT(64, Y2, Y3)
	SPLIT(128, Y4, Y5)
	SPLIT(192, Y6, Y7)

plane:
	VMOVDQA Y15, Y8
	PLANE(0, Y0, Y1)
	PLANE(32, Y2, Y3)
	PLANE(64, Y4, Y5)
	PLANE(96, Y6, Y7)
	MOVQ    (R8), AX
	VPTEST  Y15, Y8
	CMOVQCC R9, AX
	MOVQ    AX, (R8)
	VPSUBB  Y15, Y14, Y14
	ADDQ    DX, DI
	ADDQ    $8, R8
	DECQ    CX
	JNE     plane
	VZEROUPPER
	RET

#define DST DI
#define SRC SI
#define STEP R8
#define STEPS R9
#define DISTANCES R10
#define FLIPS R11
#define ORIGIN R12
#define TARGET R13
#define STRIDE R14
#define TABLES R15
#define NEXT CX
#define END DX
#define RUNS 0(SP)

#define EACH_VECTOR(OP) OP(0, Y0, Y1); OP(32, Y2, Y3); OP(64, Y4, Y5); OP(96, Y6, Y7)
#define LOAD(offset, LOW, HIGH) VMOVDQU offset(TARGET), LOW; VMOVDQU offset(TARGET)(STRIDE*1), HIGH
#define STORE(offset, LOW, HIGH) VMOVDQU LOW, offset(TARGET); VMOVDQU HIGH, offset(TARGET)(STRIDE*1)

// A shuffle gives 0 for a byte of 128 or more.
#define LOOK_UP(offset, LOW, HIGH) \
	VMOVDQU offset(AX), Y8 \
	VPSHUFB Y8, Y14, Y9    \
	VPSHUFB Y8, Y15, Y8    \
	VPOR    Y9, LOW, LOW   \
	VPOR    Y8, HIGH, HIGH

// func lookupAVX2(dst *byte, stride int, src *byte, steps []Step, distances *int32, flips *uint8, tables *[16][2][16]byte, runs int)
TEXT ·lookupAVX2(SB), NOSPLIT, $8-80
	MOVQ dst+0(FP), DST
	MOVQ stride+8(FP), STRIDE
	MOVQ src+16(FP), SRC
	MOVQ steps_base+24(FP), STEP
	MOVQ steps_len+32(FP), STEPS
	MOVQ distances+48(FP), DISTANCES
	MOVQ flips+56(FP), FLIPS
	MOVQ tables+64(FP), TABLES

step:
	MOVQ Step_Source(STEP), ORIGIN
	ADDQ SRC, ORIGIN
	MOVL Step_Target(STEP), TARGET
	ADDQ DST, TARGET
	MOVL Step_End(STEP), END
	MOVQ runs+72(FP), AX
	MOVQ AX, RUNS

	// All runs of a step come together, while its plane is in the cache.
run:
	MOVL Step_First(STEP), NEXT
	EACH_VECTOR(LOAD)
	PCALIGN $32

term:
	MOVL           (DISTANCES)(NEXT*4), BX
	MOVQ           ORIGIN, AX
	SUBQ           BX, AX
	MOVBLZX        (FLIPS)(NEXT*1), BX
	SHLL           $5, BX
	VBROADCASTI128 (TABLES)(BX*1), Y14
	VBROADCASTI128 16(TABLES)(BX*1), Y15
	EACH_VECTOR(LOOK_UP)
	INCQ           NEXT
	CMPQ           NEXT, END
	JNE            term
	EACH_VECTOR(STORE)
	ADDQ           $const_Run, ORIGIN
	ADDQ           $const_Run, TARGET
	DECQ           RUNS
	JNE            run
	ADDQ           $Step__size, STEP
	DECQ           STEPS
	JNE            step
	VZEROUPPER
	RET
