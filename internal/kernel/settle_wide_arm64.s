//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "settle_arm64.h"
#include "textflag.h"

// settlePortable is the plain loop that this replaces. It takes the steps of
// settleNarrowNEON for each 64-bit word of the sets, and pushes to two groups.
// A code is kept times 256, as the offset of its row of pushes.

#define ROWS R16
#define WIDE_WORD R17 // the current word
#define LOW R20       // its first code, times 256
#define POSITION R21  // the first word of the current total
#define LIMIT R22     // times 256
#define FIRST_WORD R23
#define LAST_WORD R24
#define LAST_LOW R25
#define AHEAD R26     // the codes of the next group

#define ZERO V26
#define LOWS V27 // LOW, as a code in each 16 bits
#define ONE V28

#define ADD_BIT(n, V, sets) VUSHL_D2(n, 28, n); VORR V.B16, sets.B16, sets.B16

// PULL leaves in V0 to V3 the sets that some terms give to the group at a place. VUSHL
// reads only the low byte of a lane, so the loop has the sets i and i+4 in V4+i.
#define PULL(field, place, loop, done) \
	VMOVI $0, V4.B16                 \
	VMOVI $0, V5.B16                 \
	VMOVI $0, V6.B16                 \
	VMOVI $0, V7.B16                 \
	EACH(field, loop, done)          \
	READ_LINK(place)                 \
	VEOR  LOWS.B16, V16.B16, V16.B16 \
	VUMIN CAP.H8, V16.H8, V16.H8     \
	VUSHR $16, V16.D2, V17.D2        \
	VUSHR $32, V16.D2, V18.D2        \
	VUSHR $48, V16.D2, V19.D2        \
	ADD_BIT(16, V16, V4)             \
	ADD_BIT(17, V17, V5)             \
	ADD_BIT(18, V18, V6)             \
	ADD_BIT(19, V19, V7)             \
	NEXT(loop, done)                 \
	VZIP1 V5.D2, V4.D2, V0.D2        \
	VZIP1 V7.D2, V6.D2, V1.D2        \
	VZIP2 V5.D2, V4.D2, V2.D2        \
	VZIP2 V7.D2, V6.D2, V3.D2

#define ADD_SETS(R) \
	VLD1 (R), [V4.D2, V5.D2, V6.D2, V7.D2] \
	VORR V4.B16, V0.B16, V0.B16            \
	VORR V5.B16, V1.B16, V1.B16            \
	VORR V6.B16, V2.B16, V2.B16            \
	VORR V7.B16, V3.B16, V3.B16

#define SHARE(place, offset, loop, done) \
	PULL(Recurrence_shared, place, loop, done) \
	ADD  $offset, TOTALS, SPARE                \
	ADD_SETS(SPARE)                            \
	VST1 [V0.D2, V1.D2, V2.D2, V3.D2], (SPARE)

// FIRST_TOTALS and NEXT_TOTALS loop over the words of the totals.
#define FIRST_TOTALS \
	MOVD  POSITION, TOTALS      \
	MOVD  FIRST_WORD, WIDE_WORD \
	VMOVI $0, LOWS.B16

#define NEXT_TOTALS(loop) \
	MOVD Recurrence_stride(REC), SPARE \
	ADD  SPARE<<3, TOTALS              \
	VADD CAP.H8, LOWS.H8, LOWS.H8      \
	ADD  $wideWord__size, WIDE_WORD    \
	CMP  LAST_WORD, WIDE_WORD          \
	BLS  loop

#define STORE(lane, code, C) \
	MOVH code, (2*lane)(CODE) \
	CMP  LIMIT, C             \
	BHS  stop

// Where a set is one word, ONLY_AFTER takes from SET what the code with a row, d positions
// back, rules out. ONLY_FINISH stores the least code of SET, and leaves its row in C.
#define ONLY_BEGIN(lane) MOVD (wideWord_free+8*lane)(WIDE_WORD), SET
#define ONLY_AFTER(d, row) MOVD (8*d)(row), SPARE; AND SPARE, SET
#define ONLY_FINISH(lane, C) LEAST(SET); LSL $8, SET, C; STORE(lane, SET, C); ADD ROWS, C

// Otherwise these do the same for each word, from the last down, with no branch on
// what they find.
#define LAST_WORD_FIRST MOVD LAST_LOW, LOW; MOVD LAST_WORD, WIDE_WORD
#define WORD_BEFORE(loop) SUB $wideWord__size, WIDE_WORD; SUBS $(64*256), LOW; BGE loop
#define FIND_ROW(C) EOR LOW, C, SPARE; ADD ROWS, SPARE

#define BEGIN(lane, C, loop) \
	MOVD LIMIT, C   \
	LAST_WORD_FIRST \
loop: \
	ONLY_BEGIN(lane)

#define AFTER(d, C) FIND_ROW(C); ONLY_AFTER(d, SPARE)

#define FINISH(lane, C, loop) \
	LEAST(SPARE)              \
	ADD  SPARE<<8, LOW, SPARE \
	CMP  $0, SET              \
	CSEL NE, SPARE, C, C      \
	WORD_BEFORE(loop)         \
	LSR  $8, C, SET           \
	STORE(lane, SET, C)

// The pending sets move on by a group, into V0 to V7. ONLY_PUSH and PUSH take from them
// what a code rules out.
#define LOAD_PENDING \
	ADD   $(wideWord_pending+64), WIDE_WORD, SPARE \
	VLD1  (SPARE), [V0.D2, V1.D2, V2.D2, V3.D2]    \
	VMOVI $255, V4.B16                             \
	VMOVI $255, V5.B16                             \
	VMOVI $255, V6.B16                             \
	VMOVI $255, V7.B16

#define STORE_PENDING \
	ADD $wideWord_pending, WIDE_WORD, SPARE \
	STORE_EIGHT(SPARE, V0, V1, V2, V3, V4, V5, V6, V7)

#define KEEP(free, sets) VAND free.B16, sets.B16, sets.B16

#define ONLY_PUSH(lane, row) \
	ADD $(8*(8-lane)), row, SPARE                              \
	LOAD_EIGHT(SPARE, V16, V17, V18, V19, V20, V21, V22, V23)  \
	KEEP(V16, V0); KEEP(V17, V1); KEEP(V18, V2); KEEP(V19, V3) \
	KEEP(V20, V4); KEEP(V21, V5); KEEP(V22, V6); KEEP(V23, V7)

#define PUSH(lane, C) FIND_ROW(C); ONLY_PUSH(lane, SPARE)

#define EACH_CODE(OP) OP(0, R8); OP(1, R9); OP(2, R10); OP(3, R11); OP(4, R12); OP(5, R13); OP(6, R14); OP(7, R15)

// func settleWideNEON(r *Recurrence, code *uint16, count int) int
TEXT ·settleWideNEON(SB), NOSPLIT, $0-32
	LOAD_ARGUMENTS
	MOVD  (Recurrence_pushes+pushes_rows)(REC), ROWS
	MOVD  Recurrence_wide(REC), POSITION
	MOVD  Recurrence_position(REC), SPARE
	ADD   SPARE<<3, POSITION
	MOVD  Recurrence_limit(REC), LIMIT
	LSL   $8, LIMIT
	MOVD  (Recurrence_pushes+pushes_words)(REC), FIRST_WORD
	MOVD  Recurrence_words(REC), LAST_LOW
	SUB   $1, LAST_LOW
	MOVD  $wideWord__size, SPARE
	MUL   LAST_LOW, SPARE
	ADD   SPARE, FIRST_WORD, LAST_WORD
	LSL   $14, LAST_LOW
	VMOVI $0, ZERO.B16
	MOVD  $1, SPARE
	VDUP  SPARE, ONE.D2
	FIRST_TOTALS

first:
	SHARE(CODE, 0, shareFirst, sharedFirst)
	NEXT_TOTALS(first)

group:
	ADD $(2*const_Lanes), CODE, AHEAD
	FIRST_TOTALS

word:
	SHARE(AHEAD, 64, share, shared)
	PULL(Recurrence_direct, CODE, pull, pulled)
	EACH(Recurrence_delays, delay, delayed)
	MOVD.P 8(ITEM), SPARE
	SUB    SPARE<<3, TOTALS, SPARE
	ADD_SETS(SPARE)
	NEXT(delay, delayed)
	FLDPQ  wideWord_pending(WIDE_WORD), (F4, F5)
	FLDPQ  (wideWord_pending+32)(WIDE_WORD), (F6, F7)
	VBIT   V0.B16, ZERO.B16, V4.B16
	VBIT   V1.B16, ZERO.B16, V5.B16
	VBIT   V2.B16, ZERO.B16, V6.B16
	VBIT   V3.B16, ZERO.B16, V7.B16
	FSTPQ  (F4, F5), wideWord_free(WIDE_WORD)
	FSTPQ  (F6, F7), (wideWord_free+32)(WIDE_WORD)
	NEXT_TOTALS(word)

	CBNZ LAST_LOW, several
	MOVD FIRST_WORD, WIDE_WORD
	ONLY_BEGIN(0); ONLY_FINISH(0, R8)
	ONLY_BEGIN(1); ONLY_AFTER(1, R8); ONLY_FINISH(1, R9)
	ONLY_BEGIN(2); ONLY_AFTER(2, R8); ONLY_AFTER(1, R9); ONLY_FINISH(2, R10)
	ONLY_BEGIN(3); ONLY_AFTER(3, R8); ONLY_AFTER(2, R9); ONLY_AFTER(1, R10); ONLY_FINISH(3, R11)
	ONLY_BEGIN(4); ONLY_AFTER(4, R8); ONLY_AFTER(3, R9); ONLY_AFTER(2, R10); ONLY_AFTER(1, R11); ONLY_FINISH(4, R12)
	ONLY_BEGIN(5); ONLY_AFTER(5, R8); ONLY_AFTER(4, R9); ONLY_AFTER(3, R10); ONLY_AFTER(2, R11); ONLY_AFTER(1, R12); ONLY_FINISH(5, R13)
	ONLY_BEGIN(6); ONLY_AFTER(6, R8); ONLY_AFTER(5, R9); ONLY_AFTER(4, R10); ONLY_AFTER(3, R11); ONLY_AFTER(2, R12); ONLY_AFTER(1, R13); ONLY_FINISH(6, R14)
	ONLY_BEGIN(7); ONLY_AFTER(7, R8); ONLY_AFTER(6, R9); ONLY_AFTER(5, R10); ONLY_AFTER(4, R11); ONLY_AFTER(3, R12); ONLY_AFTER(2, R13); ONLY_AFTER(1, R14); ONLY_FINISH(7, R15)
	LOAD_PENDING
	EACH_CODE(ONLY_PUSH)
	STORE_PENDING
	B    next

several:
	BEGIN(0, R8, lane0); FINISH(0, R8, lane0)
	BEGIN(1, R9, lane1); AFTER(1, R8); FINISH(1, R9, lane1)
	BEGIN(2, R10, lane2); AFTER(2, R8); AFTER(1, R9); FINISH(2, R10, lane2)
	BEGIN(3, R11, lane3); AFTER(3, R8); AFTER(2, R9); AFTER(1, R10); FINISH(3, R11, lane3)
	BEGIN(4, R12, lane4); AFTER(4, R8); AFTER(3, R9); AFTER(2, R10); AFTER(1, R11); FINISH(4, R12, lane4)
	BEGIN(5, R13, lane5); AFTER(5, R8); AFTER(4, R9); AFTER(3, R10); AFTER(2, R11); AFTER(1, R12); FINISH(5, R13, lane5)
	BEGIN(6, R14, lane6); AFTER(6, R8); AFTER(5, R9); AFTER(4, R10); AFTER(3, R11); AFTER(2, R12); AFTER(1, R13); FINISH(6, R14, lane6)
	BEGIN(7, R15, lane7); AFTER(7, R8); AFTER(6, R9); AFTER(5, R10); AFTER(4, R11); AFTER(3, R12); AFTER(2, R13); AFTER(1, R14); FINISH(7, R15, lane7)
	LAST_WORD_FIRST

push:
	LOAD_PENDING
	EACH_CODE(PUSH)
	STORE_PENDING
	WORD_BEFORE(push)

next:
	ADD  $(8*const_Lanes), POSITION
	MOVD AHEAD, CODE
	CMP  LAST, CODE
	BNE  group

stop:
	MOVD code+8(FP), SPARE
	SUB  SPARE, CODE
	LSR  $1, CODE
	MOVD CODE, ret+24(FP)
	RET

// TWO_ROWS reads 16 bytes of the next two rows, and pairs them up.
#define TWO_ROWS(first, second) \
	VLD1.P (R4)(R2), [V16.B16]         \
	VLD1.P (R4)(R2), [V17.B16]         \
	VZIP1  V17.B16, V16.B16, first.B16 \
	VZIP2  V17.B16, V16.B16, second.B16

#define SIXTEEN_COLUMNS(offset) \
	ADD    $offset, R1, R4                      \
	TWO_ROWS(V0, V4); TWO_ROWS(V1, V5); TWO_ROWS(V2, V6); TWO_ROWS(V3, V7) \
	VST4.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0) \
	VST4.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)

// func transposeNEON(dst *[32]uint64, src *byte, stride int)
TEXT ·transposeNEON(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD stride+16(FP), R2
	SIXTEEN_COLUMNS(0)
	SIXTEEN_COLUMNS(16)
	RET
