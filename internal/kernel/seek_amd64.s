//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define A_INDEX  R8
#define A_SELECT R9
#define B_INDEX  R10
#define B_SELECT R11
#define PAIR     AX
#define COUNT    CX

#define TABLE0 Y8
#define TABLE1 Y9
#define TABLE2 Y10
#define TABLE3 Y11
#define NIBBLE Y12
#define ZERO   Y13
#define LIFT   Y14 // 0x70, which turns a byte of 16 or more negative

DATA  bytes<>+0(SB)/4, $0x0f0f0f0f
DATA  bytes<>+4(SB)/4, $0x70707070
GLOBL bytes<>(SB), RODATA|NOPTR, $8

// THREE_NIBBLES leaves in each byte of slots those whose first three nibbles match the
// key with its index in slots and its selector in Y3. VPSHUFB reads only the low nibble
// of a byte, but gives 0 if the byte is negative.
#define THREE_NIBBLES(slots) \
	VPSRLW  $4, slots, Y2        \
	VPAND   NIBBLE, Y2, Y2       \
	VPSHUFB slots, TABLE0, slots \
	VPSHUFB Y2, TABLE1, Y2       \
	VPSHUFB Y3, TABLE2, Y3       \
	VPAND   Y2, slots, slots     \
	VPAND   Y3, slots, slots

#define KEYS(offset, index) \
	VMOVDQU offset(B_INDEX)(PAIR*1), index        \
	VPXOR   offset(A_INDEX)(PAIR*1), index, index \
	VMOVDQU offset(B_SELECT)(PAIR*1), Y3          \
	VPXOR   offset(A_SELECT)(PAIR*1), Y3, Y3

// NARROW finds the slots of 32 pairs, if the last nibble of all keys on the list is 0.
#define NARROW(offset, slots) \
	KEYS(offset, slots)    \
	VPADDUSB LIFT, Y3, Y3  \
	THREE_NIBBLES(slots)

// WIDE does so for any list.
#define WIDE(offset, slots) \
	KEYS(offset, slots)    \
	VPSRLW  $4, Y3, Y4     \
	VPAND   NIBBLE, Y3, Y3 \
	VPAND   NIBBLE, Y4, Y4 \
	VPSHUFB Y4, TABLE3, Y4 \
	THREE_NIBBLES(slots)   \
	VPAND   Y4, slots, slots

// NEXT goes to found if Y0 or Y1 has a hit, and else to the next 64 pairs, if any.
#define NEXT(loop) \
	VPOR      Y0, Y1, Y2   \
	VPCMPEQB  ZERO, Y2, Y2 \
	VPMOVMSKB Y2, DX       \
	INCL      DX           \
	JNE       found        \
	ADDQ      $64, PAIR    \
	CMPQ      PAIR, COUNT  \
	JLT       loop         \
	JMP       done

// func seekAVX2(w *Watchlist, aIndex, aSelect, bIndex, bSelect *byte, count int) int
TEXT ·seekAVX2(SB), NOSPLIT, $0-56
	MOVQ           w+0(FP), SI
	MOVQ           aIndex+8(FP), A_INDEX
	MOVQ           aSelect+16(FP), A_SELECT
	MOVQ           bIndex+24(FP), B_INDEX
	MOVQ           bSelect+32(FP), B_SELECT
	MOVQ           count+40(FP), COUNT
	VBROADCASTI128 (SI), TABLE0
	VBROADCASTI128 16(SI), TABLE1
	VBROADCASTI128 32(SI), TABLE2
	VBROADCASTI128 48(SI), TABLE3
	VPBROADCASTB   Watchlist_Active(SI), Y0
	VPAND          Y0, TABLE0, TABLE0
	VPBROADCASTD   bytes<>+0(SB), NIBBLE
	VPBROADCASTD   bytes<>+4(SB), LIFT
	VPXOR          ZERO, ZERO, ZERO
	XORQ           PAIR, PAIR
	MOVQ           48(SI), DX
	SHRQ           $8, DX
	ORQ            56(SI), DX
	JNE            wide

	PCALIGN $32

narrow:
	NARROW(0, Y0)
	NARROW(32, Y1)
	NEXT(narrow)

	PCALIGN $32

wide:
	WIDE(0, Y0)
	WIDE(32, Y1)
	NEXT(wide)

found:
	VPCMPEQB  ZERO, Y0, Y0
	VPCMPEQB  ZERO, Y1, Y1
	VPMOVMSKB Y0, DX
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       BX, DX
	NOTQ      DX
	TZCNTQ    DX, DX
	ADDQ      DX, PAIR

done:
	MOVQ PAIR, ret+48(FP)
	VZEROUPPER
	RET
