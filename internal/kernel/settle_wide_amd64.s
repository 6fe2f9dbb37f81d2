//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// settlePortable is the plain loop that this replaces. It takes the steps of
// settleNarrowAVX2 for each 64-bit word of the sets, and pushes to two groups.
// A code is kept times 256, as the offset of its row of pushes.

#define CODE SI
#define ROWS DI
#define SET R12
#define ROW R13
#define LOW R14  // the first code of the current word, times 256
#define WORD R15 // its wideWord

// While vectors pull in terms, the registers of the codes are free.
#define REC R8
#define TOTALS R9
#define LOWS Y14 // LOW, as a code in each lane
#define ONE Y15

#define POSITION 0(SP)
#define LAST 8(SP)
#define LIMIT 16(SP)      // times 256
#define FIRST_WORD 24(SP)
#define LAST_WORD 32(SP)
#define LAST_LOW 40(SP)
#define TURN 48(SP)       // where the next group's turn among the further terms begins
#define CLOSER_END 56(SP)
#define SHARED_END 64(SP)
#define DIRECT_END 72(SP)
#define DELAYS_END 80(SP)
#define TURN_SIZE 88(SP)

// END_OF stores where count items of 2^shift bytes end, in a slice of the recurrence.
#define END_OF(field, count, shift, slot) \
	MOVQ count(REC), AX \
	SHLQ $shift, AX     \
	ADDQ field(REC), AX \
	MOVQ AX, slot

// TERM adds to V the current term, for four positions that begin ahead codes on. A
// shift of 64 or more gives 0.
#define TERM(ahead, V) \
	VPMOVZXWQ (2*ahead)(CODE)(CX*2), Y9 \
	VPXOR     Y8, Y9, Y9                \
	VPSLLVQ   Y9, ONE, Y9               \
	VPOR      Y9, V, V

// EACH_TERM runs EACH(TERM) for the links from first up to end.
#define EACH_TERM(first, end, EACH, loop, done) \
	MOVQ         first, AX           \
	MOVQ         end, BX             \
	CMPQ         AX, BX              \
	JEQ          done                \
loop: \
	MOVQ         link_offset(AX), CX \
	VPBROADCASTQ link_code(AX), Y8   \
	VPXOR        LOWS, Y8, Y8        \
	EACH(TERM)                       \
	ADDQ         $link__size, AX     \
	CMPQ         AX, BX              \
	JNE          loop                \
done:

#define THIS_GROUP(OP) OP(0, Y0); OP(4, Y1)
#define NEXT_GROUP(OP) OP(8, Y0); OP(12, Y1)
#define THIS_BATCH(OP) THIS_GROUP(OP); OP(8, Y2); OP(12, Y3); OP(16, Y4); OP(20, Y5); OP(24, Y6); OP(28, Y7)
#define NEXT_BATCH(OP) NEXT_GROUP(OP); OP(16, Y2); OP(20, Y3); OP(24, Y4); OP(28, Y5); OP(32, Y6); OP(36, Y7)
#define LOAD_TOTALS(ahead, V) VMOVDQU (8*ahead)(TOTALS), V
#define STORE_TOTALS(ahead, V) VMOVDQU V, (8*ahead)(TOTALS)

// SHARE pulls the closer terms into the totals of a GROUP, and the further ones from first
// up to end into those of the BATCH that begins with it.
#define SHARE(first, end, GROUP, BATCH, far, farDone, share, shared) \
	BATCH(LOAD_TOTALS)                                                  \
	EACH_TERM(first, end, BATCH, far, farDone)                          \
	EACH_TERM(Recurrence_shared(REC), CLOSER_END, GROUP, share, shared) \
	BATCH(STORE_TOTALS)

// FIRST_TOTALS and NEXT_TOTALS loop over the words of the totals.
#define FIRST_TOTALS \
	MOVQ  r+0(FP), REC     \
	MOVQ  POSITION, TOTALS \
	MOVQ  FIRST_WORD, WORD \
	VPXOR LOWS, LOWS, LOWS

#define NEXT_TOTALS(loop) \
	MOVQ   Recurrence_stride(REC), AX \
	LEAQ   (TOTALS)(AX*8), TOTALS     \
	VPADDQ Y13, LOWS, LOWS            \
	ADDQ   $wideWord__size, WORD      \
	CMPQ   WORD, LAST_WORD            \
	JLS    loop

#define STORE(lane, C) \
	RORXQ $8, C, SET          \
	MOVW  SET, (2*lane)(CODE) \
	CMPQ  C, LIMIT            \
	JCC   stop

// Between these two, Y0 to Y3 hold a word of the sets of the next two groups.
#define LOAD_PENDING \
	VMOVDQU (wideWord_pending+64)(WORD), Y0 \
	VMOVDQU (wideWord_pending+96)(WORD), Y1 \
	VMOVDQA Y12, Y2                         \
	VMOVDQA Y12, Y3

#define STORE_PENDING \
	VMOVDQU Y0, wideWord_pending(WORD)      \
	VMOVDQU Y1, (wideWord_pending+32)(WORD) \
	VMOVDQU Y2, (wideWord_pending+64)(WORD) \
	VMOVDQU Y3, (wideWord_pending+96)(WORD)

// PUSH takes from them what the row at offset C rules out.
#define PUSH(lane, C) \
	VPAND (8*(8-lane))(ROWS)(C*1), Y0, Y0  \
	VPAND (8*(12-lane))(ROWS)(C*1), Y1, Y1 \
	VPAND (8*(16-lane))(ROWS)(C*1), Y2, Y2 \
	VPAND (8*(20-lane))(ROWS)(C*1), Y3, Y3

// Where a set is one word, ONLY_AFTER takes from SET what the code in C, d positions
// back, rules out, and ONLY_FINISH leaves the least code of SET in C and pushes it.
#define ONLY_BEGIN(lane) MOVQ (wideWord_free+8*lane)(WORD), SET
#define ONLY_AFTER(d, C) ANDQ (8*d)(ROWS)(C*1), SET
#define ONLY_FINISH(lane, C) TZCNTQ SET, C; SHLQ $8, C; STORE(lane, C); PUSH(lane, C)

// Otherwise these do the same for each word, from the last down, with no branch on
// what they find.
#define BEGIN(lane, C, loop) \
	MOVQ LIMIT, C        \
	MOVQ LAST_LOW, LOW   \
	MOVQ LAST_WORD, WORD \
loop: \
	ONLY_BEGIN(lane)

#define AFTER(d, C) MOVQ C, ROW; XORQ LOW, ROW; ANDQ (8*d)(ROWS)(ROW*1), SET

#define FINISH(lane, C, loop) \
	TZCNTQ  SET, SET              \
	RORXQ   $56, SET, SET         \
	LEAQ    (SET)(LOW*1), SET     \
	CMOVQCC SET, C                \
	SUBQ    $wideWord__size, WORD \
	SUBQ    $(64*256), LOW        \
	JGE     loop                  \
	STORE(lane, C)

#define PUSH_WORD(lane, C) MOVQ C, ROW; XORQ LOW, ROW; PUSH(lane, ROW)

// func settleWideAVX2(r *Recurrence, code *uint16, count int) int
TEXT ·settleWideAVX2(SB), NOSPLIT, $96-32
	MOVQ     r+0(FP), REC
	MOVQ     code+8(FP), CODE
	MOVQ     count+16(FP), AX
	LEAQ     (CODE)(AX*2), AX
	MOVQ     AX, LAST
	END_OF(Recurrence_shared, Recurrence_closer, 4, CLOSER_END)
	END_OF(Recurrence_shared, (Recurrence_shared+8), 4, SHARED_END)
	MOVQ     AX, TURN
	SUBQ     CLOSER_END, AX
	SHRQ     $2, AX
	MOVQ     AX, TURN_SIZE
	END_OF(Recurrence_direct, (Recurrence_direct+8), 4, DIRECT_END)
	END_OF(Recurrence_delays, (Recurrence_delays+8), 3, DELAYS_END)
	MOVQ     (Recurrence_pushes+pushes_rows)(REC), ROWS
	MOVQ     Recurrence_position(REC), AX
	SHLQ     $3, AX
	ADDQ     Recurrence_wide(REC), AX
	MOVQ     AX, POSITION
	MOVQ     Recurrence_limit(REC), AX
	SHLQ     $8, AX
	MOVQ     AX, LIMIT
	MOVQ     (Recurrence_pushes+pushes_words)(REC), BX
	MOVQ     BX, FIRST_WORD
	MOVQ     Recurrence_words(REC), AX
	DECQ     AX
	IMUL3Q   $wideWord__size, AX, CX
	ADDQ     BX, CX
	MOVQ     CX, LAST_WORD
	SHLQ     $14, AX
	MOVQ     AX, LAST_LOW
	VPCMPEQQ Y12, Y12, Y12
	VPSRLQ   $63, Y12, ONE
	VPSLLQ   $6, ONE, Y13
	FIRST_TOTALS

first:
	SHARE(CLOSER_END, SHARED_END, THIS_GROUP, THIS_BATCH, farFirst, farDoneFirst, shareFirst, sharedFirst)
	NEXT_TOTALS(first)

group:
	FIRST_TOTALS

word:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	EACH_TERM(Recurrence_direct(REC), DIRECT_END, THIS_GROUP, pull, pulled)
	MOVQ  Recurrence_delays(REC), AX

delay:
	MOVQ    (AX), CX
	NEGQ    CX
	VPOR    (TOTALS)(CX*8), Y0, Y0
	VPOR    32(TOTALS)(CX*8), Y1, Y1
	ADDQ    $8, AX
	CMPQ    AX, DELAYS_END
	JNE     delay
	VPANDN  wideWord_pending(WORD), Y0, Y0
	VPANDN  (wideWord_pending+32)(WORD), Y1, Y1
	VMOVDQU Y0, wideWord_free(WORD)
	VMOVDQU Y1, (wideWord_free+32)(WORD)
	NEXT_TOTALS(word)

	MOVQ    TURN, DX
	CMPQ    DX, SHARED_END
	CMOVQEQ CLOSER_END, DX
	MOVQ    TURN_SIZE, R10
	ADDQ    DX, R10
	MOVQ    R10, TURN
	FIRST_TOTALS

later:
	SHARE(DX, R10, NEXT_GROUP, NEXT_BATCH, far, farDone, share, shared)
	NEXT_TOTALS(later)

	CMPQ LAST_LOW, $0
	JNE  several
	MOVQ FIRST_WORD, WORD
	LOAD_PENDING
	ONLY_BEGIN(0); ONLY_FINISH(0, AX)
	ONLY_BEGIN(1); ONLY_AFTER(1, AX); ONLY_FINISH(1, BX)
	ONLY_BEGIN(2); ONLY_AFTER(2, AX); ONLY_AFTER(1, BX); ONLY_FINISH(2, CX)
	ONLY_BEGIN(3); ONLY_AFTER(3, AX); ONLY_AFTER(2, BX); ONLY_AFTER(1, CX); ONLY_FINISH(3, DX)
	ONLY_BEGIN(4); ONLY_AFTER(4, AX); ONLY_AFTER(3, BX); ONLY_AFTER(2, CX); ONLY_AFTER(1, DX); ONLY_FINISH(4, R8)
	ONLY_BEGIN(5); ONLY_AFTER(5, AX); ONLY_AFTER(4, BX); ONLY_AFTER(3, CX); ONLY_AFTER(2, DX); ONLY_AFTER(1, R8); ONLY_FINISH(5, R9)
	ONLY_BEGIN(6); ONLY_AFTER(6, AX); ONLY_AFTER(5, BX); ONLY_AFTER(4, CX); ONLY_AFTER(3, DX); ONLY_AFTER(2, R8); ONLY_AFTER(1, R9); ONLY_FINISH(6, R10)
	ONLY_BEGIN(7); ONLY_AFTER(7, AX); ONLY_AFTER(6, BX); ONLY_AFTER(5, CX); ONLY_AFTER(4, DX); ONLY_AFTER(3, R8); ONLY_AFTER(2, R9); ONLY_AFTER(1, R10); ONLY_FINISH(7, R11)
	STORE_PENDING
	JMP  finished

several:
	BEGIN(0, AX, lane0); FINISH(0, AX, lane0)
	BEGIN(1, BX, lane1); AFTER(1, AX); FINISH(1, BX, lane1)
	BEGIN(2, CX, lane2); AFTER(2, AX); AFTER(1, BX); FINISH(2, CX, lane2)
	BEGIN(3, DX, lane3); AFTER(3, AX); AFTER(2, BX); AFTER(1, CX); FINISH(3, DX, lane3)
	BEGIN(4, R8, lane4); AFTER(4, AX); AFTER(3, BX); AFTER(2, CX); AFTER(1, DX); FINISH(4, R8, lane4)
	BEGIN(5, R9, lane5); AFTER(5, AX); AFTER(4, BX); AFTER(3, CX); AFTER(2, DX); AFTER(1, R8); FINISH(5, R9, lane5)
	BEGIN(6, R10, lane6); AFTER(6, AX); AFTER(5, BX); AFTER(4, CX); AFTER(3, DX); AFTER(2, R8); AFTER(1, R9); FINISH(6, R10, lane6)
	BEGIN(7, R11, lane7); AFTER(7, AX); AFTER(6, BX); AFTER(5, CX); AFTER(4, DX); AFTER(3, R8); AFTER(2, R9); AFTER(1, R10); FINISH(7, R11, lane7)

	MOVQ LAST_LOW, LOW
	MOVQ LAST_WORD, WORD

push:
	LOAD_PENDING
	PUSH_WORD(0, AX)
	PUSH_WORD(1, BX)
	PUSH_WORD(2, CX)
	PUSH_WORD(3, DX)
	PUSH_WORD(4, R8)
	PUSH_WORD(5, R9)
	PUSH_WORD(6, R10)
	PUSH_WORD(7, R11)
	STORE_PENDING
	SUBQ $wideWord__size, WORD
	SUBQ $(64*256), LOW
	JGE  push

finished:
	ADDQ $(8*const_Lanes), POSITION
	ADDQ $(2*const_Lanes), CODE
	CMPQ CODE, LAST
	JNE  group

stop:
	SUBQ code+8(FP), CODE
	SHRQ $1, CODE
	MOVQ CODE, ret+24(FP)
	VZEROUPPER
	RET
