//go:build !purego

#include "textflag.h"

// Sift first tests all pairs, and keeps a word of hits for each 64. It then adds one hit
// from each word that has any, and does so again until none has. That takes far fewer
// unforeseen branches than a loop for each word.
//
// Some processors hold a load back until every earlier store is done. So the page stays in
// registers, and each word is stored a little later than it is known.

#define A_INDEX  R8
#define A_SELECT R9
#define B_INDEX  R10
#define B_SELECT R11
#define PAIR     AX
#define LIVE     DI  // a bit for each word with hits
#define LATER    R12 // and for each that will have some left after this turn

// The stack holds 32 words of hits, and two spare ones.
#define HITS(word) 0(SP)(word*8)
#define SPARE      $32

#define PAGE    Y4 // in the place that it has in a selector
#define LIFT    Y5 // 0x70, which turns a byte of 16 or more negative
#define STEP    Y6 // 32
#define ONE_HOT Y7

DATA  constants<>+0(SB)/8, $0x8040201008040201
DATA  constants<>+8(SB)/8, $0
DATA  constants<>+16(SB)/4, $0x70707070
DATA  constants<>+20(SB)/4, $0x20202020
GLOBL constants<>(SB), RODATA|NOPTR, $24

DATA  zeros<>+0(SB)/8, $0
GLOBL zeros<>(SB), RODATA|NOPTR, $32

// LOAD_ROW reads 16 bytes of the page, in which the unwanted numbers count as seen.
#define LOAD_ROW(offset, row) \
	VBROADCASTI128 offset(SI), row \
	VBROADCASTI128 offset(BX), Y0  \
	VPOR           Y0, row, row

// The page is eight rows of 16 bytes, in Y8 to Y15. Each but the first two is XORed with
// the row two before it. VPSHUFB gives 0 for a negative index, so if the index in Y0 falls
// by 32 for each two rows, the look-ups sum to its byte of an even row in Y1, and of an
// odd row in Y2.
#define TWO_ROWS(even, odd) \
	VPSUBB  STEP, Y0, Y0 \
	VPSHUFB Y0, even, Y3 \
	VPXOR   Y3, Y1, Y1   \
	VPSHUFB Y0, odd, Y3  \
	VPXOR   Y3, Y2, Y2

// MISSES gives a bit for each of 32 pairs that is seen already, or is of another page.
#define MISSES(offset, misses) \
	VMOVDQU   offset(B_INDEX)(PAIR*1), Y0        \
	VPXOR     offset(A_INDEX)(PAIR*1), Y0, Y0    \
	VPSHUFB   Y0, Y8, Y1                         \
	VPSHUFB   Y0, Y9, Y2                         \
	TWO_ROWS(Y10, Y11)                           \
	TWO_ROWS(Y12, Y13)                           \
	TWO_ROWS(Y14, Y15)                           \
	VPSLLW    $3, Y0, Y0                         \
	VPBLENDVB Y0, Y2, Y1, Y1                     \
	VPXOR     offset(B_SELECT)(PAIR*1), PAGE, Y0 \
	VPXOR     offset(A_SELECT)(PAIR*1), Y0, Y0   \
	VPADDUSB  LIFT, Y0, Y0                       \
	VPSHUFB   Y0, ONE_HOT, Y0                    \
	VPANDN    Y0, Y1, Y0                         \
	VPCMPEQB  zeros<>(SB), Y0, Y0                \
	VPMOVMSKB Y0, misses

// func siftAVX2(seen *Page, page int, aIndex, aSelect, bIndex, bSelect *byte, count int, single *[8][256]byte, unwanted *uint64)
TEXT ·siftAVX2(SB), NOSPLIT, $272-72
	MOVQ           seen+0(FP), SI
	MOVQ           page+8(FP), DX
	MOVQ           aIndex+16(FP), A_INDEX
	MOVQ           aSelect+24(FP), A_SELECT
	MOVQ           bIndex+32(FP), B_INDEX
	MOVQ           bSelect+40(FP), B_SELECT
	MOVQ           count+48(FP), PAIR
	MOVQ           unwanted+64(FP), BX
	SHLL           $3, DX
	VMOVD          DX, X4
	VPBROADCASTB   X4, PAGE
	VBROADCASTI128 constants<>+0(SB), ONE_HOT
	VPBROADCASTD   constants<>+16(SB), LIFT
	VPBROADCASTD   constants<>+20(SB), STEP
	LOAD_ROW(0, Y8)
	LOAD_ROW(16, Y9)
	LOAD_ROW(32, Y10)
	LOAD_ROW(48, Y11)
	LOAD_ROW(64, Y12)
	LOAD_ROW(80, Y13)
	LOAD_ROW(96, Y14)
	LOAD_ROW(112, Y15)
	VPXOR          Y13, Y15, Y15
	VPXOR          Y12, Y14, Y14
	VPXOR          Y11, Y13, Y13
	VPXOR          Y10, Y12, Y12
	VPXOR          Y9, Y11, Y11
	VPXOR          Y8, Y10, Y10
	XORL           LIVE, LIVE
	MOVQ           PAIR, CX
	SHRQ           $6, CX

	// From the last word down. R12 and R13 hold the two latest words.
	PCALIGN $32

test:
	MISSES(-32, BX)
	MISSES(-64, DX)
	MOVQ R13, 8(SP)(CX*8)
	MOVQ R12, R13
	SHLQ $32, BX
	LEAQ (BX)(DX*1), R12
	CMPQ R12, $-1        // carries if there is a hit
	ADCL LIVE, LIVE
	NOTQ R12
	DECQ CX
	SUBQ $64, PAIR
	JGT  test

	TESTL   LIVE, LIVE
	JEQ     done
	MOVQ    R12, 0(SP)
	MOVQ    R13, 8(SP)
	VMOVDQU 0(SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	MOVQ    single+56(FP), SI

	// R13 is what is left of word R14, and is yet to be stored.
turn:
	MOVL LIVE, LATER
	MOVL SPARE, R14

hit:
	TZCNTL  LIVE, CX
	MOVQ    HITS(CX), BX
	TZCNTQ  BX, PAIR
	RORXL   $26, CX, DX
	ADDL    DX, PAIR
	MOVBLZX (A_INDEX)(PAIR*1), DX
	XORB    (B_INDEX)(PAIR*1), DX
	MOVBLZX (A_SELECT)(PAIR*1), R15
	XORB    (B_SELECT)(PAIR*1), R15
	ANDL    $7, R15
	SHLL    $8, R15
	SUBQ    DX, R15
	VPOR    128(SI)(R15*1), Y0, Y0
	VPOR    160(SI)(R15*1), Y1, Y1
	VPOR    192(SI)(R15*1), Y2, Y2
	VPOR    224(SI)(R15*1), Y3, Y3
	MOVQ    R13, HITS(R14)
	MOVL    CX, R14
	MOVL    LATER, DX
	BTRL    CX, DX
	BLSRQ   BX, R13
	CMOVLEQ DX, LATER
	BLSRL   LIVE, LIVE
	JNE     hit
	MOVQ    R13, HITS(R14)
	ORL     LATER, LIVE
	JNE     turn

	MOVQ    seen+0(FP), SI
	VMOVDQU Y0, 0(SI)
	VMOVDQU Y1, 32(SI)
	VMOVDQU Y2, 64(SI)
	VMOVDQU Y3, 96(SI)

done:
	VZEROUPPER
	RET
