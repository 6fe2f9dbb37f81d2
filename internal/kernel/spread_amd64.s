//go:build !purego

#include "textflag.h"

// spreadPortable is the plain loop that this replaces.

// func spreadAVX2(planes *byte, stride int, codes *[32]uint16, stamps []int64, stamp int64)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-56
	MOVQ planes+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ codes+16(FP), SI
	MOVQ stamps_base+24(FP), R8
	MOVQ stamps_len+32(FP), CX
	MOVQ stamp+48(FP), R9

	// Y2 gets each code's plane and Y0 its bit, which is none for NoCode.
	VMOVDQU      (SI), Y0
	VMOVDQU      32(SI), Y1
	VPSRLW       $3, Y0, Y2
	VPSRLW       $3, Y1, Y3
	VPACKUSWB    Y3, Y2, Y2
	VPERMQ       $0xd8, Y2, Y2
	MOVL         $0x80078007, AX
	VMOVD        AX, X3
	VPBROADCASTD X3, Y3
	VPAND        Y3, Y0, Y0
	VPAND        Y3, Y1, Y1
	VPACKSSWB    Y1, Y0, Y0
	VPERMQ       $0xd8, Y0, Y0
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X3
	VPBROADCASTQ X3, Y3
	VPSHUFB      Y0, Y3, Y0
	VPXOR        Y3, Y3, Y3              // the plane's number
	VPCMPEQB     Y4, Y4, Y4              // minus one

plane:
	VPCMPEQB Y2, Y3, Y1
	VPAND    Y0, Y1, Y1
	VMOVDQU  Y1, (DI)
	MOVQ     (R8), AX
	VPTEST   Y1, Y1
	CMOVQNE  R9, AX
	MOVQ     AX, (R8)
	VPSUBB   Y4, Y3, Y3
	ADDQ     DX, DI
	ADDQ     $8, R8
	DECQ     CX
	JNE      plane
	VZEROUPPER
	RET
