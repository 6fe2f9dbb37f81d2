//go:build !purego

#include "textflag.h"

// count has the plain loop that this replaces.

#define EACH_VECTOR(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3)
#define CLEAR(offset, V) VPXOR V, V, V
#define COUNT(offset, V) VPCMPEQB offset(SI), Y15, Y4; VPSUBB Y4, V, V

// ADD_UP adds the counts at even places to Y5 and those at odd ones to Y6.
#define ADD_UP(offset, V) \
	VPSLLW  $8, V, Y4   \
	VPSRLW  $8, V, V    \
	VPSADBW Y14, Y4, Y4 \
	VPSADBW Y14, V, V   \
	VPADDQ  Y4, Y5, Y5  \
	VPADDQ  V, Y6, Y6

// func countAVX2(bytes []byte, value byte) (even, odd int)
TEXT ·countAVX2(SB), NOSPLIT, $0-48
	MOVQ         bytes_base+0(FP), SI
	MOVQ         bytes_len+8(FP), CX
	ADDQ         SI, CX
	VPBROADCASTB value+24(FP), Y15
	EACH_VECTOR(CLEAR)
	PCALIGN      $32

group:
	EACH_VECTOR(COUNT)
	ADDQ $128, SI
	CMPQ SI, CX
	JNE  group

	VPXOR        Y14, Y14, Y14
	VPXOR        Y5, Y5, Y5
	VPXOR        Y6, Y6, Y6
	EACH_VECTOR(ADD_UP)
	VPUNPCKLQDQ  Y6, Y5, Y0
	VPUNPCKHQDQ  Y6, Y5, Y1
	VPADDQ       Y0, Y1, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X0, X1, X0
	VMOVQ        X0, even+32(FP)
	VPEXTRQ      $1, X0, odd+40(FP)
	VZEROUPPER
	RET
