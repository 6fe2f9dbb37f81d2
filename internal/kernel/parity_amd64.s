//go:build !purego

#include "textflag.h"

// InsertParity has the plain loop that this replaces.

#define FOLD(shift) VPSLLW $shift, Y1, Y2; VPXOR Y2, Y1, Y1

// func insertParityAVX2(dst []uint16, codes *uint16, mask, lowest uint16, odd uint32)
TEXT ·insertParityAVX2(SB), NOSPLIT, $0-40
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         codes+24(FP), SI
	MOVWLZX      mask+32(FP), AX
	VMOVD        AX, X12
	VPBROADCASTW X12, Y12
	MOVWLZX      lowest+34(FP), AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	MOVL         odd+36(FP), AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VPXOR        Y15, Y15, Y15
	VPSUBW       Y13, Y15, Y15 // the bits that move up
	XORQ         AX, AX

vector:
	VMOVDQU (SI)(AX*2), Y0
	VPAND   Y15, Y0, Y1
	VPADDW  Y1, Y0, Y0
	VPAND   Y12, Y0, Y1
	FOLD(8)
	FOLD(4)
	FOLD(2)
	FOLD(1)
	VPXOR   Y14, Y1, Y1
	VPSRAW  $15, Y1, Y1
	VPAND   Y13, Y1, Y1
	VPOR    Y1, Y0, Y0
	VMOVDQU Y0, (DI)(AX*2)
	ADDQ    $16, AX
	CMPQ    AX, CX
	JLT     vector
	VZEROUPPER
	RET
