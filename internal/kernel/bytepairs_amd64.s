//go:build !purego

#include "textflag.h"

// findBytePair has the plain loop that this replaces.

// MATCH marks in V which of the 32 pairs from offset on have the target.
#define MATCH(offset, V) \
	VPERMQ   $0x4e, (-32-offset)(DI), V \
	VPSHUFB  Y14, V, V                  \
	VPXOR    offset(SI)(AX*1), V, V     \
	VPCMPEQB Y15, V, V

// func skipBytePairsAVX2(a, b []byte, target byte) int
TEXT ·skipBytePairsAVX2(SB), NOSPLIT, $0-64
	MOVQ         a_base+0(FP), SI
	MOVQ         a_len+8(FP), CX
	MOVQ         b_base+24(FP), DI
	ADDQ         CX, DI
	ANDQ         $~63, CX
	VPBROADCASTB target+48(FP), Y15
	MOVQ         $0x08090a0b0c0d0e0f, AX
	VMOVQ        AX, X14
	MOVQ         $0x0001020304050607, AX
	VPINSRQ      $1, AX, X14, X14
	VINSERTI128  $1, X14, Y14, Y14       // reverses each half
	XORL         AX, AX

pairs:
	CMPQ      AX, CX
	JEQ       done
	MATCH(0, Y0)
	MATCH(32, Y1)
	VPOR      Y0, Y1, Y1
	VPMOVMSKB Y1, DX
	ADDQ      $64, AX
	SUBQ      $64, DI
	TESTL     DX, DX
	JEQ       pairs

	// DX holds the matches of the second 32 pairs alone, unless the first have one.
	VPMOVMSKB Y0, BX
	SHLQ      $32, DX
	ORQ       BX, DX
	TZCNTQ    DX, DX
	LEAQ      -64(AX)(DX*1), AX

done:
	MOVQ AX, ret+56(FP)
	VZEROUPPER
	RET
