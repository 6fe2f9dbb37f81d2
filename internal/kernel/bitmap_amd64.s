//go:build !purego

#include "textflag.h"

// The loops in bitmap.go are the plain ones that these replace.

// Y0 to Y7 hold a stretch.
#define EACH_VECTOR(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)
#define CLEAR(offset, V) VPXOR V, V, V
#define FILL(offset, V) VPCMPEQB V, V, V
#define AND(offset, V) VPAND offset(SI), V, V
#define AND_NOT(offset, V) VMOVDQU offset(SI), Y8; VPANDN V, Y8, V
#define OR(offset, V) VPOR offset(SI), V, V
#define STORE(offset, V) VMOVDQU V, offset(DI)

// HALVES loads 32 numbers so that packing A and B keeps their order, and moves their
// highest bit to the top.
#define HALVES(offset, A, XA, B, XB) \
	VMOVDQU     offset(SI), XA              \
	VMOVDQU     (offset+16)(SI), XB         \
	VINSERTI128 $1, (offset+32)(SI), A, A   \
	VINSERTI128 $1, (offset+48)(SI), B, B   \
	VPSLLW      X15, A, A                   \
	VPSLLW      X15, B, B

// TOP_BITS stores the top bits of 32 numbers, and brings up the next.
#define TOP_BITS(offset, A, B) \
	VPACKSSWB B, A, Y4        \
	VPMOVMSKB Y4, AX          \
	MOVL      AX, offset(BX)  \
	VPADDW    A, A, A         \
	VPADDW    B, B, B

// func putAVX2(words *uint64, stride, bits int, numbers []uint16)
TEXT ·putAVX2(SB), NOSPLIT, $0-48
	MOVQ  words+0(FP), DI
	MOVQ  stride+8(FP), DX
	SHLQ  $3, DX
	MOVQ  bits+16(FP), R8
	MOVQ  numbers_base+24(FP), SI
	MOVQ  numbers_len+32(FP), R9
	MOVQ  $16, AX
	SUBQ  R8, AX
	VMOVQ AX, X15
	LEAQ  -1(R8), AX
	IMULQ DX, AX
	ADDQ  AX, DI                  // the slice of the highest bit

word:
	HALVES(0, Y0, X0, Y1, X1)
	HALVES(64, Y2, X2, Y3, X3)
	MOVQ DI, BX
	MOVQ R8, CX

bit:
	TOP_BITS(0, Y0, Y1)
	TOP_BITS(4, Y2, Y3)
	SUBQ DX, BX
	DECQ CX
	JNE  bit
	ADDQ $8, DI
	ADDQ $128, SI
	SUBQ $64, R9
	JGT  word
	VZEROUPPER
	RET

// COMPARE goes through CX slices from SI on, DX words apart. It takes AND of a slice
// where the number in AX has that bit, and ELSE where it has not.
#define COMPARE(ELSE) \
bit: \
	SHRQ $1, AX            \
	JCC  zero              \
	EACH_VECTOR(AND)       \
	JMP  next              \
zero: \
	EACH_VECTOR(ELSE)      \
next: \
	LEAQ (SI)(DX*8), SI    \
	DECQ CX                \
	JNE  bit

// func equalToAVX2(dst *Stretch, words *uint64, stride, bits, number int)
TEXT ·equalToAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ words+8(FP), SI
	MOVQ stride+16(FP), DX
	MOVQ bits+24(FP), CX
	MOVQ number+32(FP), AX
	EACH_VECTOR(FILL)
	COMPARE(AND_NOT)
	EACH_VECTOR(STORE)
	VZEROUPPER
	RET

// func aboveAVX2(dst *Stretch, words *uint64, stride, bits, number int, among *Stretch)
TEXT ·aboveAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ words+8(FP), SI
	MOVQ stride+16(FP), DX
	MOVQ bits+24(FP), CX
	MOVQ number+32(FP), AX
	EACH_VECTOR(CLEAR)
	COMPARE(OR)
	MOVQ among+40(FP), SI
	EACH_VECTOR(AND)
	EACH_VECTOR(STORE)
	VZEROUPPER
	RET

// X14 holds a tooth's place, and X15 64 less that. A shift by 64 gives 0.
#define TOOTH(offset, V) \
	VMOVDQU (offset+8)(SI), Y8 \
	VMOVDQU offset(SI), Y9     \
	VPSLLQ  X14, Y8, Y8        \
	VPSRLQ  X15, Y9, Y9        \
	VPOR    Y8, V, V           \
	VPOR    Y9, V, V

// func combAVX2(dst *Stretch, src *[33]uint64, teeth uint64)
TEXT ·combAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ teeth+16(FP), DX
	EACH_VECTOR(CLEAR)

tooth:
	TZCNTQ DX, AX
	VMOVQ  AX, X14
	MOVQ   $64, BX
	SUBQ   AX, BX
	VMOVQ  BX, X15
	EACH_VECTOR(TOOTH)
	BLSRQ  DX, DX
	JNE    tooth
	EACH_VECTOR(STORE)
	VZEROUPPER
	RET

// Sweep keeps the complement of need, so that a view is one OR from memory.
#define LOAD_NOT(offset, V) VPXOR offset(DI), Y15, V
#define STORE_NOT(offset, V) VPXOR V, Y15, V; STORE(offset, V)
#define VIEW(i) MOVLQSX (4*i)(BX), SI; ADDQ DX, SI; EACH_VECTOR(OR)

// func sweepAVX2(need *Stretch, bitmaps *uint64, views []int32) bool
TEXT ·sweepAVX2(SB), NOSPLIT, $0-41
	MOVQ     need+0(FP), DI
	MOVQ     bitmaps+8(FP), DX
	MOVQ     views_base+16(FP), BX
	MOVQ     views_len+24(FP), CX
	VPCMPEQB Y15, Y15, Y15
	EACH_VECTOR(LOAD_NOT)

test:
	VPAND  Y0, Y1, Y8
	VPAND  Y2, Y3, Y9
	VPAND  Y4, Y5, Y10
	VPAND  Y6, Y7, Y11
	VPAND  Y8, Y9, Y8
	VPAND  Y10, Y11, Y10
	VPAND  Y8, Y10, Y8
	VPTEST Y15, Y8
	SETCS  AX
	JCS    done
	CMPQ   CX, $4
	JLT    few
	VIEW(0)
	VIEW(1)
	VIEW(2)
	VIEW(3)
	ADDQ   $16, BX
	SUBQ   $4, CX
	JMP    test

few:
	DECQ CX
	JLT  done
	VIEW(0)
	ADDQ $4, BX
	JMP  test

done:
	MOVB AX, ret+40(FP)
	EACH_VECTOR(STORE_NOT)
	VZEROUPPER
	RET
