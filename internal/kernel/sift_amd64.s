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

#define PAIR_OF_PAGES Y4 // in the place that it has in a selector
#define LIFT          Y5 // 0x70, which turns a byte of 16 or more negative
#define STEP          Y6 // 32
#define ONE_HOT       Y7 // the bit of each selector of this page, by its low nibble

DATA  oneHots<>+8(SB)/8, $0x8040201008040201
GLOBL oneHots<>(SB), RODATA|NOPTR, $24

DATA  bytes<>+0(SB)/4, $0x70707070
DATA  bytes<>+4(SB)/4, $0x20202020
GLOBL bytes<>(SB), RODATA|NOPTR, $8

// With four rows, the index starts two steps up.
DATA  start<>+0(SB)/8, $0x4040404040404040
DATA  start<>+8(SB)/8, $0x4040404040404040
DATA  start<>+16(SB)/8, $0x4040404040404040
DATA  start<>+24(SB)/8, $0x4040404040404040
GLOBL start<>(SB), RODATA|NOPTR, $32

// With two rows, three.
DATA  lastStart<>+0(SB)/8, $0x6060606060606060
DATA  lastStart<>+8(SB)/8, $0x6060606060606060
DATA  lastStart<>+16(SB)/8, $0x6060606060606060
DATA  lastStart<>+24(SB)/8, $0x6060606060606060
GLOBL lastStart<>(SB), RODATA|NOPTR, $32

GLOBL zeros<>(SB), RODATA|NOPTR, $32

// LOAD_ROW makes 16 bytes of the set of the numbers that are wanted and not seen.
#define LOAD_ROW(offset, row) \
	VBROADCASTI128 offset(SI), row \
	VBROADCASTI128 offset(BX), Y0  \
	VPANDN         Y0, row, row

// That set is eight rows, in Y8 to Y15. Each but the last two is XORed with the row two
// after it. VPSHUFB gives 0 for a negative index. So if the index in Y0 rises by 32 for each
// two rows down, the look-ups sum to its byte of an even row in Y1, and of an odd row in Y2.
// Rows at the top that are empty can be left out.
#define TOP_ROWS(even, odd) \
	VPSHUFB Y0, even, Y1 \
	VPSHUFB Y0, odd, Y2

#define LOWER_ROWS(even, odd) \
	VPADDB  STEP, Y0, Y0 \
	VPSHUFB Y0, even, Y3 \
	VPXOR   Y3, Y1, Y1   \
	VPSHUFB Y0, odd, Y3  \
	VPXOR   Y3, Y2, Y2

#define EIGHT_ROWS TOP_ROWS(Y14, Y15); LOWER_ROWS(Y12, Y13); LOWER_ROWS(Y10, Y11); LOWER_ROWS(Y8, Y9)
#define SIX_ROWS   VPADDB STEP, Y0, Y0; TOP_ROWS(Y12, Y13); LOWER_ROWS(Y10, Y11); LOWER_ROWS(Y8, Y9)
#define FOUR_ROWS  VPADDB start<>(SB), Y0, Y0; TOP_ROWS(Y10, Y11); LOWER_ROWS(Y8, Y9)
#define TWO_ROWS   VPADDB lastStart<>(SB), Y0, Y0; TOP_ROWS(Y8, Y9)

// These turn a selector negative if it is of another pair of pages, if there are any.
#define WIDE   VPXOR PAIR_OF_PAGES, Y0, Y0; VPADDUSB LIFT, Y0, Y0
#define NARROW NOP

// MISSES gives a bit for each of 32 pairs that has no new number.
#define MISSES(ROWS, WIDTH, offset, misses) \
	VMOVDQU   offset(B_INDEX)(PAIR*1), Y0      \
	VPXOR     offset(A_INDEX)(PAIR*1), Y0, Y0  \
	ROWS                                       \
	VPSLLW    $3, Y0, Y0                       \
	VPBLENDVB Y0, Y2, Y1, Y1                   \
	VMOVDQU   offset(B_SELECT)(PAIR*1), Y0     \
	VPXOR     offset(A_SELECT)(PAIR*1), Y0, Y0 \
	WIDTH                                      \
	VPSHUFB   Y0, ONE_HOT, Y0                  \
	VPAND     Y0, Y1, Y0                       \
	VPCMPEQB  zeros<>(SB), Y0, Y0              \
	VPMOVMSKB Y0, misses

// TEST tests all pairs, from the last word down. R12 and R13 hold the two latest words. The
// comparison carries if the word has a hit.
#define TEST(loop, ROWS, WIDTH) \
	PCALIGN $32                  \
loop:                            \
	MISSES(ROWS, WIDTH, -32, BX) \
	MISSES(ROWS, WIDTH, -64, DX) \
	MOVQ R13, 8(SP)(CX*8)        \
	MOVQ R12, R13                \
	SHLQ $32, BX                 \
	LEAQ (BX)(DX*1), R12         \
	CMPQ R12, $-1                \
	ADCL LIVE, LIVE              \
	NOTQ R12                     \
	DECQ CX                      \
	SUBQ $64, PAIR               \
	JGT  loop                    \
	JMP  tested

// func siftAVX2(seen *Page, page, limit int, wide bool, wanted *uint64, single *[8][256]byte, aIndex, aSelect, bIndex, bSelect *byte, count int)
TEXT ·siftAVX2(SB), NOSPLIT, $272-88
	MOVQ seen+0(FP), SI
	MOVQ wanted+32(FP), BX
	MOVQ aIndex+48(FP), A_INDEX
	MOVQ aSelect+56(FP), A_SELECT
	MOVQ bIndex+64(FP), B_INDEX
	MOVQ bSelect+72(FP), B_SELECT
	MOVQ count+80(FP), PAIR

	MOVQ           page+8(FP), DX
	SHLL           $3, DX
	MOVL           $8, CX
	ANDNL          CX, DX, CX
	LEAQ           oneHots<>(SB), DI
	VBROADCASTI128 (DI)(CX*1), ONE_HOT
	ANDL           $0xf0, DX
	VMOVD          DX, X4
	VPBROADCASTB   X4, PAIR_OF_PAGES
	VPBROADCASTD   bytes<>+0(SB), LIFT
	VPBROADCASTD   bytes<>+4(SB), STEP

	LOAD_ROW(0, Y8)
	LOAD_ROW(16, Y9)
	LOAD_ROW(32, Y10)
	LOAD_ROW(48, Y11)
	LOAD_ROW(64, Y12)
	LOAD_ROW(80, Y13)
	LOAD_ROW(96, Y14)
	LOAD_ROW(112, Y15)
	VPXOR Y10, Y8, Y8
	VPXOR Y11, Y9, Y9
	VPXOR Y12, Y10, Y10
	VPXOR Y13, Y11, Y11
	VPXOR Y14, Y12, Y12
	VPXOR Y15, Y13, Y13

	XORL LIVE, LIVE
	MOVQ PAIR, CX
	SHRQ $6, CX
	MOVQ limit+16(FP), DX
	CMPB wide+24(FP), $0
	JNE  wide
	CMPQ DX, $256
	JLE  narrowTwo
	CMPQ DX, $512
	JLE  narrowFour
	CMPQ DX, $768
	JLE  narrowSix
	TEST(narrowEight, EIGHT_ROWS, NARROW)
	TEST(narrowSix, SIX_ROWS, NARROW)
	TEST(narrowFour, FOUR_ROWS, NARROW)
	TEST(narrowTwo, TWO_ROWS, NARROW)

wide:
	CMPQ DX, $256
	JLE  wideTwo
	CMPQ DX, $512
	JLE  wideFour
	CMPQ DX, $768
	JLE  wideSix
	TEST(wideEight, EIGHT_ROWS, WIDE)
	TEST(wideSix, SIX_ROWS, WIDE)
	TEST(wideFour, FOUR_ROWS, WIDE)
	TEST(wideTwo, TWO_ROWS, WIDE)

tested:
	TESTL   LIVE, LIVE
	JEQ     done
	MOVQ    R12, 0(SP)
	MOVQ    R13, 8(SP)
	VMOVDQU 0(SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	MOVQ    single+40(FP), SI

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
