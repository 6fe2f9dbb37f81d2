//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// SPLIT reads 16 codes, and leaves their low nibbles and their planes in two vectors.
// NoCode gets the plane 255, which no window has.
#define SPLIT(nibbles, planes) \
	VLD2.P 32(R2), [V16.B16, V17.B16]      \
	VAND   V18.B16, V16.B16, nibbles.B16   \
	VUSHR  $4, V16.B16, planes.B16         \
	VSLI   $4, V17.B16, planes.B16         \
	VCMEQ  V19.B16, V17.B16, V17.B16       \
	VORR   V17.B16, planes.B16, planes.B16

#define PLANE V24
#define ONES V25
#define ALL V26

#define EACH_SIXTEEN(OP) \
	OP(V0, V8, V16); OP(V1, V9, V17); OP(V2, V10, V18); OP(V3, V11, V19) \
	OP(V4, V12, V20); OP(V5, V13, V21); OP(V6, V14, V22); OP(V7, V15, V23)

#define MATCH(nibbles, planes, bytes) VCMEQ PLANE.B16, planes.B16, bytes.B16
#define CHOOSE(nibbles, planes, bytes) VBSL ALL.B16, nibbles.B16, bytes.B16

// func spreadNibblesNEON(planes *byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64)
TEXT ·spreadNibblesNEON(SB), NOSPLIT, $0-56
	MOVD  planes+0(FP), R0
	MOVD  stride+8(FP), R1
	MOVD  codes+16(FP), R2
	MOVD  stamps_base+24(FP), R3
	MOVD  stamps_len+32(FP), R4
	MOVD  stamp+48(FP), R5
	SUB   $const_Run, R1
	VMOVI $15, V18.B16
	VMOVI $(const_NoCode>>8), V19.B16
	SPLIT(V0, V8); SPLIT(V1, V9); SPLIT(V2, V10); SPLIT(V3, V11)
	SPLIT(V4, V12); SPLIT(V5, V13); SPLIT(V6, V14); SPLIT(V7, V15)
	VMOVI $0, PLANE.B16
	VMOVI $1, ONES.B16
	VMOVI $255, ALL.B16

plane:
	EACH_SIXTEEN(MATCH)
	OR_OF_EIGHT(V16, V17, V18, V19, V20, V21, V22, V23)
	ANY_OF_V31(R6)
	MOVD   (R3), R7
	CMP    $0, R6
	CSEL   NE, R5, R7, R7
	MOVD.P R7, 8(R3)
	EACH_SIXTEEN(CHOOSE)
	STORE_EIGHT(R0, V16, V17, V18, V19, V20, V21, V22, V23)
	ADD    R1, R0
	VADD   ONES.B16, PLANE.B16, PLANE.B16
	SUBS   $1, R4
	BNE    plane
	RET

#define DST R0
#define STRIDE R1
#define SRC R2
#define STEP R3
#define STEPS_LEFT R4
#define DISTANCES R5
#define FLIPS R6
#define TABLES R7
#define TERM R8
#define END_TERM R9
#define SOURCE R10
#define LOW_BITS R11  // the first target plane, which is held in V0 to V7
#define HIGH_BITS R12 // the second, in V8 to V15
#define RUNS_LEFT R15

// LOOK_UP adds 16 nibbles to both planes. VTBL gives 0 for a byte past its table.
#define LOOK_UP(low, high, nibbles) \
	VTBL nibbles.B16, [V24.B16], V26.B16     \
	VTBL nibbles.B16, [V25.B16], nibbles.B16 \
	VORR V26.B16, low.B16, low.B16           \
	VORR nibbles.B16, high.B16, high.B16

// func lookupNEON(dst *byte, stride int, src *byte, steps []Step, distances *int32, flips *uint8, tables *[16][2][16]byte, runs int)
TEXT ·lookupNEON(SB), NOSPLIT, $0-80
	MOVD dst+0(FP), DST
	MOVD stride+8(FP), STRIDE
	MOVD src+16(FP), SRC
	MOVD steps_base+24(FP), STEP
	MOVD steps_len+32(FP), STEPS_LEFT
	MOVD distances+48(FP), DISTANCES
	MOVD flips+56(FP), FLIPS
	MOVD tables+64(FP), TABLES

step:
	MOVD Step_Source(STEP), SOURCE
	MOVW Step_Target(STEP), LOW_BITS
	MOVW Step_End(STEP), END_TERM
	ADD  SRC, SOURCE
	ADD  DST, LOW_BITS
	ADD  STRIDE, LOW_BITS, HIGH_BITS
	MOVD runs+72(FP), RUNS_LEFT

	// All runs of a step come together, while its plane is in the cache.
run:
	MOVW Step_First(STEP), TERM
	LOAD_EIGHT(LOW_BITS, V0, V1, V2, V3, V4, V5, V6, V7)
	LOAD_EIGHT(HIGH_BITS, V8, V9, V10, V11, V12, V13, V14, V15)

term:
	MOVW  (DISTANCES)(TERM<<2), R13
	MOVBU (FLIPS)(TERM), R14
	SUB   R13, SOURCE, R13
	ADD   R14<<5, TABLES, R14
	VLD1  (R14), [V24.B16, V25.B16]
	LOAD_EIGHT(R13, V16, V17, V18, V19, V20, V21, V22, V23)
	EACH_SIXTEEN(LOOK_UP)
	ADD   $1, TERM
	CMP   END_TERM, TERM
	BLT   term

	SUB  $const_Run, LOW_BITS
	SUB  $const_Run, HIGH_BITS
	STORE_EIGHT(LOW_BITS, V0, V1, V2, V3, V4, V5, V6, V7)
	STORE_EIGHT(HIGH_BITS, V8, V9, V10, V11, V12, V13, V14, V15)
	ADD  $const_Run, SOURCE
	SUBS $1, RUNS_LEFT
	BNE  run
	ADD  $Step__size, STEP
	SUBS $1, STEPS_LEFT
	BNE  step
	RET
