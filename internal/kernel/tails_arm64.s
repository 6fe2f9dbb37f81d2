//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// The plain loop that each of these replaces also does what is left after whole vectors.

#define A R0
#define B_END R1
#define LEFT R2 // bytes

#define TARGET V16
#define REVERSE V17 // the shuffle that turns the elements of a vector round

#define HITS(a, b, lanes) \
	VTBL  REVERSE.B16, [b.B16], b.B16 \
	VEOR  TARGET.B16, a.B16, a.B16    \
	VCMEQ b.lanes, a.lanes, a.lanes

// SKIP passes over pairs that miss the target, 64 bytes at a time and then 16. It ends
// with the bytes that it passed in LEFT.
#define SKIP(lanes) \
	MOVD   LEFT, R4                            \
	ADD    LEFT, B_END                         \
four: \
	CMP    $64, LEFT                           \
	BLT    one                                 \
	FLDPQ  (A), (F0, F1)                       \
	FLDPQ  32(A), (F2, F3)                     \
	FLDPQ  -64(B_END), (F4, F5)                \
	FLDPQ  -32(B_END), (F6, F7)                \
	HITS(V0, V7, lanes); HITS(V1, V6, lanes); HITS(V2, V5, lanes); HITS(V3, V4, lanes) \
	OR_OF_FOUR(V0, V1, V2, V3)                 \
	ANY_OF_V31(R3)                             \
	CBNZ   R3, one                             \
	ADD    $64, A                              \
	SUB    $64, B_END                          \
	SUB    $64, LEFT                           \
	B      four                                \
one: \
	CMP    $16, LEFT                           \
	BLT    done                                \
	VLD1.P 16(A), [V31.B16]                    \
	FMOVQ.W -16(B_END), F4                     \
	HITS(V31, V4, lanes)                       \
	ANY_OF_V31(R3)                             \
	CBNZ   R3, done                            \
	SUB    $16, LEFT                           \
	B      one                                 \
done: \
	SUB    LEFT, R4, LEFT

// func skipPairsNEON(a, b []uint16, target uint16) int
TEXT ·skipPairsNEON(SB), NOSPLIT, $0-64
	MOVD  a_base+0(FP), A
	MOVD  a_len+8(FP), LEFT
	MOVD  b_base+24(FP), B_END
	MOVHU target+48(FP), R3
	VDUP  R3, TARGET.H8
	VMOVQ $0x09080b0a0d0c0f0e, $0x0100030205040706, REVERSE
	LSL   $1, LEFT
	SKIP(H8)
	LSR   $1, LEFT
	MOVD  LEFT, ret+56(FP)
	RET

// func skipBytePairsNEON(a, b []byte, target byte) int
TEXT ·skipBytePairsNEON(SB), NOSPLIT, $0-64
	MOVD  a_base+0(FP), A
	MOVD  a_len+8(FP), LEFT
	MOVD  b_base+24(FP), B_END
	MOVBU target+48(FP), R3
	VDUP  R3, TARGET.B16
	VMOVQ $0x08090a0b0c0d0e0f, $0x0001020304050607, REVERSE
	SKIP(B16)
	MOVD  LEFT, ret+56(FP)
	RET

// func widenNEON(dst []uint16, src *uint8)
TEXT ·widenNEON(SB), NOSPLIT, $0-32
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src+24(FP), R2

next:
	VLD1.P 32(R2), [V4.B16, V5.B16]
	VUXTL  V4.B8, V0.H8
	VUXTL2 V4.B16, V1.H8
	VUXTL  V5.B8, V2.H8
	VUXTL2 V5.B16, V3.H8
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	SUBS   $const_tailStep, R1
	BNE    next
	RET

// func narrowNEON(dst []uint8, src *uint16)
TEXT ·narrowNEON(SB), NOSPLIT, $0-32
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src+24(FP), R2

next:
	VLD1.P 64(R2), [V0.H8, V1.H8, V2.H8, V3.H8]
	VUZP1  V1.B16, V0.B16, V4.B16
	VUZP1  V3.B16, V2.B16, V5.B16
	VST1.P [V4.B16, V5.B16], 32(R0)
	SUBS   $const_tailStep, R1
	BNE    next
	RET

// func maxNEON(numbers []uint16) uint16
TEXT ·maxNEON(SB), NOSPLIT, $0-26
	MOVD  numbers_base+0(FP), R0
	MOVD  numbers_len+8(FP), R1
	VMOVI $0, V4.B16

next:
	VLD1.P 64(R0), [V0.H8, V1.H8, V2.H8, V3.H8]
	VUMAX  V1.H8, V0.H8, V0.H8
	VUMAX  V3.H8, V2.H8, V2.H8
	VUMAX  V2.H8, V0.H8, V0.H8
	VUMAX  V0.H8, V4.H8, V4.H8
	SUBS   $const_tailStep, R1
	BNE    next
	VUMAXP_H8(4, 4, 4)
	VUMAXP_H8(4, 4, 4)
	VUMAXP_H8(4, 4, 4)
	VMOV   V4.H[0], R0
	MOVH   R0, ret+24(FP)
	RET

#define MASK V16
#define LOWEST V17
#define MOVED V18 // the bits that move up
#define ODD V19
#define ONE V20

#define INSERT(codes) \
	VAND   MOVED.B16, codes.B16, V4.B16  \
	VADD   V4.H8, codes.H8, codes.H8     \
	VAND   MASK.B16, codes.B16, V4.B16   \
	VCNT   V4.B16, V4.B16                \
	VUSRA  $8, V4.H8, V4.H8              \
	VEOR   ODD.B16, V4.B16, V4.B16       \
	VCMTST ONE.H8, V4.H8, V4.H8          \
	VBIT   LOWEST.B16, V4.B16, codes.B16

// func insertParityNEON(dst []uint16, codes *uint16, mask, lowest uint16, odd uint32)
TEXT ·insertParityNEON(SB), NOSPLIT, $0-40
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R1
	MOVD  codes+24(FP), R2
	MOVHU mask+32(FP), R3
	VDUP  R3, MASK.H8
	MOVHU lowest+34(FP), R3
	VDUP  R3, LOWEST.H8
	NEG   R3, R3
	VDUP  R3, MOVED.H8
	MOVWU odd+36(FP), R3
	VDUP  R3, ODD.S4
	MOVD  $1, R3
	VDUP  R3, ONE.H8

next:
	VLD1.P 64(R2), [V0.H8, V1.H8, V2.H8, V3.H8]
	INSERT(V0); INSERT(V1); INSERT(V2); INSERT(V3)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	SUBS   $const_tailStep, R1
	BNE    next
	RET

// A match is -1, so subtracting it counts.
#define TALLY(bytes, counts) VCMEQ TARGET.B16, bytes.B16, bytes.B16; VSUB bytes.B16, counts.B16, counts.B16

// TOTAL adds up the counts that an unzipping instruction picks.
#define TOTAL(UNZIP, R) \
	UNZIP   V9.B16, V8.B16, V0.B16   \
	UNZIP   V11.B16, V10.B16, V1.B16 \
	VUADDLV V0.B16, V0               \
	VUADDLV V1.B16, V1               \
	VADD    V1.H8, V0.H8, V0.H8      \
	VMOV    V0.H[0], R

// func countNEON(bytes []byte, value byte) (even, odd int)
TEXT ·countNEON(SB), NOSPLIT, $0-48
	MOVD  bytes_base+0(FP), R0
	MOVD  bytes_len+8(FP), R1
	MOVBU value+24(FP), R2
	VDUP  R2, TARGET.B16
	VMOVI $0, V8.B16
	VMOVI $0, V9.B16
	VMOVI $0, V10.B16
	VMOVI $0, V11.B16

next:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	TALLY(V0, V8); TALLY(V1, V9); TALLY(V2, V10); TALLY(V3, V11)
	SUBS   $64, R1
	BNE    next
	TOTAL(VUZP1, R2)
	TOTAL(VUZP2, R3)
	MOVD   R2, even+32(FP)
	MOVD   R3, odd+40(FP)
	RET
