//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "settle_arm64.h"
#include "textflag.h"

// settlePortable is the plain loop that this replaces. A group of 8 codes takes
// three steps. Vectors pull in the terms that are not near, for the totals of the
// next group and for the sets of this one. Then each code is finished in turn from
// the codes before it in the group, and pushed to the three groups that follow.
// Unlike the AVX2 kernel, this one takes no term in batches.

#define PUSHES R16
#define SOON R17
#define AHEAD R20 // the codes of the next group

// V0 to V5 hold the pending sets.
#define ZERO V26
#define BEYOND V27 // the codes from the limit on
#define ONE V28

// PULL leaves in V6 and V7 the sets that some terms give to the group at a place. VUSHL
// reads only the low byte of a lane, so the codes of the even lanes need not be widened.
#define PULL(field, place, loop, done) \
	VMOVI $0, V18.B16                \
	VMOVI $0, V19.B16                \
	EACH(field, loop, done)          \
	READ_LINK(place)                 \
	VUMIN CAP.H8, V16.H8, V16.H8     \
	VUSHR $16, V16.S4, V17.S4        \
	VUSHL_S4(16, 28, 16)             \
	VUSHL_S4(17, 28, 17)             \
	VORR  V16.B16, V18.B16, V18.B16  \
	VORR  V17.B16, V19.B16, V19.B16  \
	NEXT(loop, done)                 \
	VZIP1 V19.S4, V18.S4, V6.S4      \
	VZIP2 V19.S4, V18.S4, V7.S4

#define ADD_SETS(offset, R) \
	FLDPQ offset(R), (F16, F17)   \
	VORR  V16.B16, V6.B16, V6.B16 \
	VORR  V17.B16, V7.B16, V7.B16

#define SHARE(place, offset, loop, done) \
	PULL(Recurrence_shared, place, loop, done) \
	ADD_SETS(offset, TOTALS)                   \
	FSTPQ (F6, F7), offset(TOTALS)

// AFTER takes from SET what the code C, d positions back, rules out. A code is kept as the
// address of its entry in the first row of soon.
#define AFTER(d, C) MOVWU (const_soonRowBytes*d)(C), SPARE; AND SPARE, SET
#define NO_TERM(d, C)

#define LATER(lane, group, low, high) \
	FMOVQ (narrowPushes_later+32*(const_NarrowLimit+1)*(3*lane+group))(SPARE), F16    \
	FMOVQ (narrowPushes_later+32*(const_NarrowLimit+1)*(3*lane+group)+16)(SPARE), F17 \
	VAND  V16.B16, low.B16, low.B16                                                   \
	VAND  V17.B16, high.B16, high.B16

#define BEGIN(free) VMOV free, SET

// FINISH leaves the least code of SET in C, stores it and pushes it.
#define FINISH(lane, C) \
	LEAST(C)                  \
	MOVH C, (2*lane)(CODE)    \
	CBZ  SET, stop            \
	ADD  C<<5, PUSHES, SPARE  \
	ADD  C<<2, SOON, C        \
	LATER(lane, 0, V0, V1)    \
	LATER(lane, 1, V2, V3)    \
	LATER(lane, 2, V4, V5)

// GROUPS is the main loop. CLOSEST serves the distance 1, and CLOSE 2 and 3: where
// no term is so near, a code need not wait for those before it.
#define GROUPS(CLOSEST, CLOSE, group, share, shared, pull, pulled, delay, delayed) \
group: \
	ADD    $(2*const_Lanes), CODE, AHEAD        \
	SHARE(AHEAD, 32, share, shared)             \
	PULL(Recurrence_direct, CODE, pull, pulled) \
	EACH(Recurrence_delays, delay, delayed)     \
	MOVD.P 8(ITEM), SPARE                       \
	SUB    SPARE<<2, TOTALS, SPARE              \
	ADD_SETS(0, SPARE)                          \
	NEXT(delay, delayed)                        \
	VORR   BEYOND.B16, V6.B16, V6.B16           \
	VORR   BEYOND.B16, V7.B16, V7.B16           \
	VBSL   V0.B16, ZERO.B16, V6.B16             \
	VBSL   V1.B16, ZERO.B16, V7.B16             \
	VMOV   V2.B16, V0.B16                       \
	VMOV   V3.B16, V1.B16                       \
	VMOV   V4.B16, V2.B16                       \
	VMOV   V5.B16, V3.B16                       \
	VMOVI  $255, V4.B16                         \
	VMOVI  $255, V5.B16                         \
	BEGIN(V6.S[0]); FINISH(0, R8) \
	BEGIN(V6.S[1]); CLOSEST(1, R8); FINISH(1, R9) \
	BEGIN(V6.S[2]); CLOSE(2, R8); CLOSEST(1, R9); FINISH(2, R10) \
	BEGIN(V6.S[3]); CLOSE(3, R8); CLOSE(2, R9); CLOSEST(1, R10); FINISH(3, R11) \
	BEGIN(V7.S[0]); AFTER(4, R8); CLOSE(3, R9); CLOSE(2, R10); CLOSEST(1, R11); FINISH(4, R12) \
	BEGIN(V7.S[1]); AFTER(5, R8); AFTER(4, R9); CLOSE(3, R10); CLOSE(2, R11); CLOSEST(1, R12); FINISH(5, R13) \
	BEGIN(V7.S[2]); AFTER(6, R8); AFTER(5, R9); AFTER(4, R10); CLOSE(3, R11); CLOSE(2, R12); CLOSEST(1, R13); FINISH(6, R14) \
	BEGIN(V7.S[3]); AFTER(7, R8); AFTER(6, R9); AFTER(5, R10); AFTER(4, R11); CLOSE(3, R12); CLOSE(2, R13); CLOSEST(1, R14); FINISH(7, R15) \
	MOVD   AHEAD, CODE                          \
	ADD    $(4*const_Lanes), TOTALS             \
	CMP    LAST, CODE                           \
	BNE    group                                \
	B      stop

// func settleNarrowNEON(r *Recurrence, code *uint16, count int) int
TEXT ·settleNarrowNEON(SB), NOSPLIT, $0-32
	LOAD_ARGUMENTS
	MOVD   (Recurrence_pushes+pushes_narrow)(REC), PUSHES
	ADD    $narrowPushes_soon, PUSHES, SOON
	MOVD   Recurrence_narrow(REC), TOTALS
	MOVD   Recurrence_position(REC), SPARE
	ADD    SPARE<<2, TOTALS
	VMOVI  $0, ZERO.B16
	MOVD   $1, SPARE
	VDUP   SPARE, ONE.S4
	MOVD   Recurrence_limit(REC), SPARE
	MOVD   $-1, SET
	LSL    SPARE, SET
	VDUP   SET, BEYOND.S4
	ADD    $narrowPushes_pending, PUSHES, SPARE
	VLD1.P 64(SPARE), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (SPARE), [V4.S4, V5.S4]
	SHARE(CODE, 0, share, shared)
	MOVD   (Recurrence_pushes+pushes_nearest)(REC), SPARE
	CMP    $4, SPARE
	BGE    group4
	CMP    $2, SPARE
	BGE    group2
	GROUPS(AFTER, AFTER, group1, share1, shared1, pull1, pulled1, delay1, delayed1)
	GROUPS(NO_TERM, AFTER, group2, share2, shared2, pull2, pulled2, delay2, delayed2)
	GROUPS(NO_TERM, NO_TERM, group4, share4, shared4, pull4, pulled4, delay4, delayed4)

stop:
	ADD    $narrowPushes_pending, PUSHES, SPARE
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(SPARE)
	VST1   [V4.S4, V5.S4], (SPARE)
	MOVD code+8(FP), SPARE
	SUB  SPARE, CODE
	LSR  $1, CODE
	MOVD CODE, ret+24(FP)
	RET

// func interleaveNEON(dst *[Run]uint32, planes *byte, stride int)
TEXT ·interleaveNEON(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD planes+8(FP), R1
	MOVD stride+16(FP), R5
	ADD  R5, R1, R2
	ADD  R5, R2, R3
	ADD  R5, R3, R4
	ADD  $const_Run, R1, R5

column:
	VLD1.P 16(R1), [V0.B16]
	VLD1.P 16(R2), [V1.B16]
	VLD1.P 16(R3), [V2.B16]
	VLD1.P 16(R4), [V3.B16]
	VST4.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	CMP    R5, R1
	BNE    column
	RET
