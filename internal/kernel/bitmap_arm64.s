//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// The kernels here take 128 bytes of a bitmap at a time. What they build is in V0 to V7,
// and what they read in V8 to V15.
#define LOAD_BUILT(R) LOAD_EIGHT(R, V0, V1, V2, V3, V4, V5, V6, V7)
#define STORE_BUILT(R) STORE_EIGHT(R, V0, V1, V2, V3, V4, V5, V6, V7)
#define READ(R) LOAD_EIGHT(R, V8, V9, V10, V11, V12, V13, V14, V15)
#define ANY_BUILT(R) OR_OF_EIGHT(V0, V1, V2, V3, V4, V5, V6, V7); ANY_OF_V31(R)

#define ZERO V29

#define EACH(OP) OP(V8, V0); OP(V9, V1); OP(V10, V2); OP(V11, V3); OP(V12, V4); OP(V13, V5); OP(V14, V6); OP(V15, V7)
#define KEEP(read, built) VAND read.B16, built.B16, built.B16
#define ADD_IN(read, built) VORR read.B16, built.B16, built.B16
#define REMOVE(read, built) VBIT read.B16, ZERO.B16, built.B16
#define EMPTY(read, built) VMOVI $0, built.B16
#define FULL(read, built) VMOVI $255, built.B16

// READ_SHIFTED reads from so many bits further on as SET_SHIFT was given, which is 0 to
// 64. It looks at one word more.
#define SET_SHIFT(bits) \
	NEG  bits, bits   \
	VDUP bits, V24.D2 \
	ADD  $64, bits    \
	VDUP bits, V25.D2

#define JOIN(low, high, Low, High) VUSHL_D2(24, low, low); VUSHL_D2(25, high, high); ADD_IN(High, Low)

#define READ_SHIFTED(R) \
	READ(R)                                               \
	SUB $(128-8), R                                       \
	LOAD_EIGHT(R, V16, V17, V18, V19, V20, V21, V22, V23) \
	JOIN(8, 16, V8, V16); JOIN(9, 17, V9, V17); JOIN(10, 18, V10, V18); JOIN(11, 19, V11, V19) \
	JOIN(12, 20, V12, V20); JOIN(13, 21, V13, V21); JOIN(14, 22, V14, V22); JOIN(15, 23, V15, V23)

#define DST R0
#define DST_END R1
#define SRC R2
#define AT R3 // what is being read

// NEXT_PIECE stores what was built, and goes on with the next 128 bytes, if any.
#define NEXT_PIECE(loop) \
	STORE_BUILT(DST)  \
	ADD $128, SRC     \
	CMP DST_END, DST  \
	BLO loop

#define STRIDE R4
#define BITS R5
#define NUMBER R6
#define BIT R7
#define SLICE R8

// EACH_SLICE applies to each slice in turn one step if the number has its bit, and
// another if not.
#define EACH_SLICE(IF_SET, IF_CLEAR) \
	MOVD ZR, BIT            \
	MOVD SRC, SLICE         \
slice: \
	MOVD SLICE, AT          \
	READ(AT)                \
	LSR  BIT, NUMBER, R9    \
	TBZ  $0, R9, clear      \
	EACH(IF_SET)            \
	B    next               \
clear: \
	EACH(IF_CLEAR)          \
next: \
	ADD  STRIDE<<3, SLICE   \
	ADD  $1, BIT            \
	CMP  BITS, BIT          \
	BLT  slice

// func equalToNEON(dst *Stretch, words *uint64, stride, bits, number int)
TEXT ·equalToNEON(SB), NOSPLIT, $0-40
	MOVD  dst+0(FP), DST
	MOVD  words+8(FP), SRC
	MOVD  stride+16(FP), STRIDE
	MOVD  bits+24(FP), BITS
	MOVD  number+32(FP), NUMBER
	ADD   $(8*const_StretchWords), DST, DST_END
	VMOVI $0, ZERO.B16

piece:
	EACH(FULL)
	EACH_SLICE(KEEP, REMOVE)
	NEXT_PIECE(piece)
	RET

// func aboveNEON(dst *Stretch, words *uint64, stride, bits, number int, among *Stretch)
TEXT ·aboveNEON(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), DST
	MOVD words+8(FP), SRC
	MOVD stride+16(FP), STRIDE
	MOVD bits+24(FP), BITS
	MOVD number+32(FP), NUMBER
	MOVD among+40(FP), R10
	ADD  $(8*const_StretchWords), DST, DST_END

piece:
	EACH(EMPTY)
	EACH_SLICE(KEEP, ADD_IN)
	READ(R10)
	EACH(KEEP)
	NEXT_PIECE(piece)
	RET

// func putNEON(words *uint64, stride, bits int, numbers []uint16)
TEXT ·putNEON(SB), NOSPLIT, $0-48
	MOVD words+0(FP), DST
	MOVD stride+8(FP), STRIDE
	MOVD bits+16(FP), BITS
	MOVD numbers_base+24(FP), SRC
	MOVD numbers_len+32(FP), R9
	ADD  R9>>3, DST, DST_END
	LSL  $3, STRIDE
	MOVD ONE_HOT, R9
	VDUP R9, V16.D2

	// The low bytes of 64 numbers go to the even registers, and the high ones to the odd.
word:
	VLD2.P 32(SRC), [V0.B16, V1.B16]
	VLD2.P 32(SRC), [V2.B16, V3.B16]
	VLD2.P 32(SRC), [V4.B16, V5.B16]
	VLD2.P 32(SRC), [V6.B16, V7.B16]
	MOVD   DST, SLICE
	MOVD   ZR, BIT

byte:
	VMOVI $1, V17.B16

bit:
	VCMTST V17.B16, V0.B16, V8.B16
	VCMTST V17.B16, V2.B16, V9.B16
	VCMTST V17.B16, V4.B16, V10.B16
	VCMTST V17.B16, V6.B16, V11.B16
	WORD_OF(V8, V9, V10, V11, V16)
	VST1.P [V8.B8], (SLICE)(STRIDE)
	VADD   V17.B16, V17.B16, V17.B16
	ADD    $1, BIT
	CMP    BITS, BIT
	CCMP   NE, BIT, $8, $4           // equal if the bits or the byte are used up
	BNE    bit
	CMP    BITS, BIT
	BEQ    next
	VMOV   V1.B16, V0.B16
	VMOV   V3.B16, V2.B16
	VMOV   V5.B16, V4.B16
	VMOV   V7.B16, V6.B16
	B      byte

next:
	ADD $8, DST
	CMP DST_END, DST
	BLO word
	RET

// func combNEON(dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64)
TEXT ·combNEON(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), DST
	MOVD src+8(FP), SRC
	ADD  $(8*const_StretchWords), DST, DST_END

piece:
	EACH(EMPTY)
	MOVD teeth+16(FP), R9

tooth:
	SUB  $1, R9, R10
	EOR  R9, R10, R11
	AND  R10, R9
	CLZ  R11, R11
	ADD  $1, R11      // 64 less the place of the lowest tooth
	SET_SHIFT(R11)
	MOVD SRC, AT
	READ_SHIFTED(AT)
	EACH(ADD_IN)
	CBNZ R9, tooth
	NEXT_PIECE(piece)
	RET

#define VIEWS R4
#define VIEWS_END R5
#define VIEW R6
#define LEFT R7 // not 0 if some of this piece is needed still
#define ALL_LEFT R8

#define BEGIN_PIECE \
	MOVD DST, AT     \
	LOAD_BUILT(AT)   \
	MOVD VIEWS, VIEW

#define SWEEP \
	MOVW.P 4(VIEW), AT \
	ADD    SRC, AT     \
	READ(AT)           \
	EACH(REMOVE)

// Asking whether a piece is clear costs as much as a view, so Sweep asks after every four.
//
// func sweepNEON(need *Stretch, bitmaps *uint64, views []int32) bool
TEXT ·sweepNEON(SB), NOSPLIT, $0-41
	MOVD  need+0(FP), DST
	MOVD  bitmaps+8(FP), SRC
	MOVD  views_base+16(FP), VIEWS
	MOVD  views_len+24(FP), R9
	ADD   $(8*const_StretchWords), DST, DST_END
	ADD   R9<<2, VIEWS, VIEWS_END
	AND   $~3, R9
	ADD   R9<<2, VIEWS, R10 // the end of the whole fours
	MOVD  ZR, ALL_LEFT
	VMOVI $0, ZERO.B16

piece:
	BEGIN_PIECE

ask:
	ANY_BUILT(LEFT)
	CBZ LEFT, done
	CMP R10, VIEW
	BHS rest
	SWEEP
	SWEEP
	SWEEP
	SWEEP
	B   ask

rest:
	CMP VIEWS_END, VIEW
	BEQ done
	SWEEP
	B   ask

done:
	ORR  LEFT, ALL_LEFT
	NEXT_PIECE(piece)
	CMP  $0, ALL_LEFT
	CSET EQ, R9
	MOVB R9, ret+40(FP)
	RET

// func coverNEON(need []uint64, bitmaps *uint64, views []View) bool
TEXT ·coverNEON(SB), NOSPLIT, $0-57
	MOVD  need_base+0(FP), DST
	MOVD  need_len+8(FP), R9
	ADD   R9<<3, DST, DST_END
	MOVD  bitmaps+24(FP), SRC
	MOVD  views_base+32(FP), VIEWS
	MOVD  views_len+40(FP), R9
	ADD   R9<<3, VIEWS, VIEWS_END
	MOVD  ZR, ALL_LEFT
	VMOVI $0, ZERO.B16

piece:
	BEGIN_PIECE

ask:
	ANY_BUILT(LEFT)
	CBZ   LEFT, done
	CMP   VIEWS_END, VIEW
	BEQ   done
	MOVW  View_Word(VIEW), AT
	MOVWU View_Shift(VIEW), R9
	ADD   $View__size, VIEW
	ADD   AT<<3, SRC, AT
	SET_SHIFT(R9)
	READ_SHIFTED(AT)
	EACH(REMOVE)
	B     ask

done:
	ORR  LEFT, ALL_LEFT
	NEXT_PIECE(piece)
	CMP  $0, ALL_LEFT
	CSET EQ, R9
	MOVB R9, ret+56(FP)
	RET
