//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// digestPortable is the plain loop that this replaces; Digest has the method.

#define SCRATCH DI
#define BLOCK SI
#define MIXED digestScratch_mixed

// SEGMENT loads 16 bytes of a segment, and of the one 16 further on.
#define SEGMENT(i, X, Y) \
	VMOVDQU     (const_digestSegment*(i))(BLOCK), X \
	VINSERTI128 $1, (const_digestSegment*(i+16))(BLOCK), Y, Y

// INTERLEAVE merges the elements of A and B, whose size the two opcodes give.
#define INTERLEAVE(LOW, HIGH, A, B, L, H) LOW B, A, L; HIGH B, A, H

// EIGHT_SEGMENTS leaves bytes 2j and 2j+1 of the segments from i on in Y8+j.
#define EIGHT_SEGMENTS(i) \
	SEGMENT(i, X0, Y0); SEGMENT(i+1, X1, Y1); SEGMENT(i+2, X2, Y2); SEGMENT(i+3, X3, Y3)   \
	SEGMENT(i+4, X4, Y4); SEGMENT(i+5, X5, Y5); SEGMENT(i+6, X6, Y6); SEGMENT(i+7, X7, Y7) \
	INTERLEAVE(VPUNPCKLBW, VPUNPCKHBW, Y0, Y1, Y8, Y9)   \
	INTERLEAVE(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3, Y10, Y11) \
	INTERLEAVE(VPUNPCKLBW, VPUNPCKHBW, Y4, Y5, Y12, Y13) \
	INTERLEAVE(VPUNPCKLBW, VPUNPCKHBW, Y6, Y7, Y14, Y15) \
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y8, Y10, Y0, Y1)  \
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y9, Y11, Y2, Y3)  \
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y12, Y14, Y4, Y5) \
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y13, Y15, Y6, Y7) \
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y4, Y8, Y9)   \
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y1, Y5, Y10, Y11) \
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y6, Y12, Y13) \
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y3, Y7, Y14, Y15)

#define EACH_PAIR(OP) OP(0, Y8); OP(64, Y9); OP(128, Y10); OP(192, Y11); OP(256, Y12); OP(320, Y13); OP(384, Y14); OP(448, Y15)
#define SET_ASIDE(offset, V) VMOVDQU V, offset(AX)
#define JOIN(offset, V) \
	VMOVDQU offset(AX), Y0                            \
	INTERLEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, Y0, V, Y1, Y2) \
	VMOVDQU Y1, offset(AX)                            \
	VMOVDQU Y2, (offset+32)(AX)

#define RUNNING Y8    // the current bit of the hash, if each segment began with 0
#define CORRECTION Y9 // the previous bit, as each segment really began
#define HASH Y10      // its low byte
#define BIT Y11
#define PRIME Y12
#define HIGH_BYTES Y13
#define EVEN Y14
#define ODD Y15

// ROW mixes RUNNING into a row, and takes it past that row. The bytes at even and at
// odd places are multiplied apart.
#define ROW(offset) \
	VPXOR   offset(BX)(AX*1), CORRECTION, Y0           \
	VPXOR   RUNNING, Y0, Y1                            \
	VMOVDQU Y1, (MIXED+offset)(SCRATCH)(AX*1)          \
	VPAND   HIGH_BYTES, Y0, Y1                         \
	VPMULLW PRIME, Y0, Y0                              \
	VPMULLW PRIME, Y1, Y1                              \
	VPAND   EVEN, Y0, Y0                               \
	VPAND   ODD, Y1, Y1                                \
	VPOR    Y0, Y1, Y0                                 \
	VPXOR   Y0, RUNNING, RUNNING

#define FOLD(bytes) VPSLLDQ $bytes, Y0, Y1; VPXOR Y1, Y0, Y0

// LIMB adds the amounts in Y0 and Y1, times a limb of their powers, to a sum.
#define LIMB(l, SUM) \
	VPMADDWD (32*l)(BX), Y0, Y2     \
	VPMADDWD (32*l+128)(BX), Y1, Y3 \
	VPADDD   Y2, SUM, SUM           \
	VPADDD   Y3, SUM, SUM

// func digestAVX2(scratch *digestScratch, powers *digestPowers, block *[digestBlock]byte, hash uint64, bits int)
TEXT ·digestAVX2(SB), NOSPLIT, $0-40
	MOVQ scratch+0(FP), SCRATCH
	MOVQ block+16(FP), BLOCK
	MOVQ SCRATCH, AX
	LEAQ const_digestBlock(AX), CX

transpose:
	EIGHT_SEGMENTS(0)
	EACH_PAIR(SET_ASIDE)
	EIGHT_SEGMENTS(8)
	EACH_PAIR(JOIN)
	ADDQ $16, BLOCK
	ADDQ $512, AX
	CMPQ AX, CX
	JNE  transpose

	MOVQ         hash+24(FP), AX
	VMOVD        AX, X10
	VPBROADCASTB X10, HASH
	MOVL         $(const_DigestPrime&0xff), AX
	VMOVD        AX, X12
	VPBROADCASTW X12, PRIME
	VPCMPEQB     Y7, Y7, Y7
	VPSLLW       $8, Y7, HIGH_BYTES
	VPSRLW       $15, Y7, EVEN
	VPSRLW       $12, Y7, Y7
	VPACKUSWB    Y7, Y7, Y7                    // picks the last byte of each half
	VPXOR        CORRECTION, CORRECTION, CORRECTION
	MOVQ         bits+32(FP), CX
	MOVQ         SCRATCH, BX                   // the first pass reads the bytes

bit:
	VPSLLW $8, EVEN, ODD
	VPXOR  RUNNING, RUNNING, RUNNING
	XORL   AX, AX

rows:
	ROW(0)
	ROW(32)
	ROW(64)
	ROW(96)
	ADDQ $128, AX
	CMPQ AX, $const_digestBlock
	JNE  rows

	// A segment begins with the hash's bit XOR what all segments before it did.
	VMOVDQA    RUNNING, Y0
	FOLD(1)
	FOLD(2)
	FOLD(4)
	FOLD(8)
	VPSHUFB    Y7, Y0, Y1
	VPERM2I128 $0x08, Y1, Y1, Y1
	VPXOR      Y1, Y0, Y0
	VPXOR      RUNNING, Y0, Y0
	VPXOR      HASH, Y0, Y0
	VPOR       EVEN, ODD, BIT
	VPAND      BIT, Y0, CORRECTION
	VPADDW     EVEN, EVEN, EVEN
	LEAQ       MIXED(SCRATCH), BX
	DECQ       CX
	JNE        bit

	// An amount is the mixed byte less the hash's byte. Each 32-bit sum takes 256 products
	// of at most 255 * 2^15, which fit.
	MOVQ     powers+8(FP), BX
	VPXOR    Y12, Y12, Y12
	VPXOR    Y13, Y13, Y13
	VPXOR    Y14, Y14, Y14
	VPXOR    Y15, Y15, Y15
	MOVL     $0xff01, AX
	VMOVD    AX, X8
	VPBROADCASTW X8, Y8   // 1 and -1
	XORL     AX, AX

sum:
	VPXOR      MIXED(SCRATCH)(AX*1), CORRECTION, Y2
	VPXOR      (SCRATCH)(AX*1), Y2, Y3
	INTERLEAVE(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3, Y0, Y1)
	VPMADDUBSW Y8, Y0, Y0
	VPMADDUBSW Y8, Y1, Y1
	LIMB(0, Y12)
	LIMB(1, Y13)
	LIMB(2, Y14)
	LIMB(3, Y15)
	ADDQ       $256, BX
	ADDQ       $32, AX
	CMPQ       AX, $const_digestBlock
	JNE        sum
	VMOVDQU    Y12, digestScratch_sums(SCRATCH)
	VMOVDQU    Y13, (digestScratch_sums+32)(SCRATCH)
	VMOVDQU    Y14, (digestScratch_sums+64)(SCRATCH)
	VMOVDQU    Y15, (digestScratch_sums+96)(SCRATCH)
	VZEROUPPER
	RET
