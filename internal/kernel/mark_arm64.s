//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// NEON cannot scatter, so Mark is scalar. It saves on its twin by keeping the address of
// each row in a register, from R8 to R15, and by taking four numbers in one load.

#define NUMBERS R0
#define PROBE R1
#define PROBES_LEFT R2
#define MARK R3

#define STORE(four, shift, row) UBFX $shift, four, $16, R16; MOVB MARK, (row)(R16)
#define STORE_FOUR(four, a, b, c, d) STORE(four, 0, a); STORE(four, 16, b); STORE(four, 32, c); STORE(four, 48, d)

// func markARM64(marks *Marks, numbers *uint16, at int, probes []Probe)
TEXT ·markARM64(SB), NOSPLIT, $0-48
	MOVD marks+0(FP), R8
	MOVD numbers+8(FP), NUMBERS
	MOVD at+16(FP), R4
	ADD  R4<<1, NUMBERS
	MOVD probes_base+24(FP), PROBE
	MOVD probes_len+32(FP), PROBES_LEFT
	MOVD $0xff, MARK
	MOVD $const_markRowSize, R4
	ADD  R4, R8, R9
	ADD  R4, R9, R10
	ADD  R4, R10, R11
	ADD  R4, R11, R12
	ADD  R4, R12, R13
	ADD  R4, R13, R14
	ADD  R4, R14, R15

probe:
	MOVWU  Probe_twice(PROBE), R5
	MOVW.P Probe__size(PROBE), R4 // its offset
	ADD    R4<<1, NUMBERS, R4
	ORR    R5<<32, R5
	LDP    (R4), (R6, R7)
	EOR    R5, R6
	EOR    R5, R7
	STORE_FOUR(R6, R8, R9, R10, R11)
	STORE_FOUR(R7, R12, R13, R14, R15)
	SUBS   $1, PROBES_LEFT
	BNE    probe
	RET

// func packNEON(page *Page, marks *[PageSize]byte)
TEXT ·packNEON(SB), NOSPLIT, $0-16
	MOVD page+0(FP), R0
	MOVD marks+8(FP), R1
	ADD  $const_PageSize, R1, R2
	MOVD ONE_HOT, R3
	VDUP R3, V16.D2

twoWords:
	LOAD_EIGHT(R1, V0, V1, V2, V3, V4, V5, V6, V7)
	WEIGH(V0, V1, V2, V3, V16)
	WEIGH(V4, V5, V6, V7, V16)
	VADDP  V4.B16, V0.B16, V0.B16
	VLD1   (R0), [V1.B16]
	VORR   V1.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	CMP    R2, R1
	BNE    twoWords
	RET
