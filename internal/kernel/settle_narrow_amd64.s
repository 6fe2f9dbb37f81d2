//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// settlePortable is the plain loop that this replaces. A group of 8 codes takes three
// steps. Vectors put together its sets. They then pull in terms for later totals, which
// fills the time until those sets reach the scalar side. There each code is finished in
// turn from the codes before it, and pushed to the three groups that follow.

#define CODE SI
#define PUSHES DI
#define SET R12
#define TOTALS R13
#define LAST R14
#define LAST_SET R15

// Y0 to Y2 hold the pending sets.
#define HIT Y3
#define BEYOND Y13 // the codes from the limit on
#define ALL Y14
#define ONE Y15

// Pointers into the recurrence's slices.
#define SHARED 0(SP)
#define CLOSER_END 8(SP)
#define SHARED_END 16(SP)
#define DIRECT 24(SP)
#define DIRECT_END 32(SP)
#define DELAYS 40(SP)
#define DELAYS_END 48(SP)
#define TURN 56(SP)      // where the next group's turn among the further terms begins
#define TURN_SIZE 64(SP)

// BOUNDS stores where a slice of the recurrence in DX begins, and where count items of
// 2^shift bytes end.
#define BOUNDS(field, count, shift, first, end) \
	MOVQ field(DX), BX \
	MOVQ count(DX), AX \
	SHLQ $shift, AX    \
	ADDQ BX, AX        \
	MOVQ BX, first     \
	MOVQ AX, end

// TERM adds to V the current term, for the group that begins ahead codes on. A shift
// of 32 or more gives 0.
#define TERM(ahead, V) \
	VPMOVZXWD (2*(ahead))(CODE)(CX*2), Y5 \
	VPXOR     Y4, Y5, Y5                  \
	VPSLLVD   Y5, ONE, Y5                 \
	VPOR      Y5, V, V

// EACH_TERM runs BODY for the links from first up to end.
#define EACH_TERM(first, end, BODY, loop, done) \
	MOVQ         first, AX           \
	MOVQ         end, BX             \
	CMPQ         AX, BX              \
	JEQ          done                \
loop: \
	MOVQ         link_offset(AX), CX \
	VPBROADCASTD link_code(AX), Y4   \
	BODY                             \
	ADDQ         $link__size, AX     \
	CMPQ         AX, BX              \
	JNE          loop                \
done:

#define EACH_OF_THIS_BATCH(OP) OP(0, Y6); OP(8, Y7); OP(16, Y8); OP(24, Y9)
#define EACH_OF_NEXT_BATCH(OP) OP(8, Y6); OP(16, Y7); OP(24, Y8); OP(32, Y9)
#define LOAD(ahead, V) VMOVDQU (4*ahead)(TOTALS), V
#define STORE(ahead, V) VMOVDQU V, (4*ahead)(TOTALS)

#define FOR_SETS TERM(0, HIT)
#define FOR_THIS_GROUP TERM(0, Y6)
#define FOR_NEXT_GROUP TERM(8, Y6)
#define FOR_THIS_BATCH EACH_OF_THIS_BATCH(TERM)
#define FOR_NEXT_BATCH EACH_OF_NEXT_BATCH(TERM)

// AFTER takes from SET what the code in C, d positions back, rules out.
#define SOON(d, C) (narrowPushes_soon+4*(const_NarrowLimit+1)*d)(PUSHES)(C*4)
#define AFTER(d, C) ANDL SOON(d, C), SET
#define NO_TERM(d, C)

#define LATER(lane, group) (narrowPushes_later+32*(const_NarrowLimit+1)*(3*lane+group))(PUSHES)(SET*1)

#define BEGIN(lane) MOVL (narrowPushes_free+4*lane)(PUSHES), SET

// FINISH leaves the least code of SET in C, stores it, and pushes it to the two groups
// after the next. PUSH then pushes it to the next.
#define FINISH(lane, C) \
	TZCNTL SET, C                 \
	MOVW   C, (2*lane)(CODE)      \
	JCS    stop                   \
	RORXL  $27, C, SET            \
	VPAND  LATER(lane, 1), Y1, Y1 \
	VPAND  LATER(lane, 2), Y2, Y2

#define PUSH(lane) VPAND LATER(lane, 0), Y0, Y0

// GROUPS is the main loop. CLOSEST serves the distance 1, and CLOSE 2 and 3: where no
// term is so near, a code need not wait for those before it. The last two codes of a
// group, in R10 and R11, reach the next without the long way through a vector.
#define GROUPS(CLOSEST, CLOSE, group, pull, pulled, delay, far, farDone, share, shared) \
group: \
	VMOVDQA BEYOND, HIT                         \
	EACH_TERM(DIRECT, DIRECT_END, FOR_SETS, pull, pulled) \
	MOVQ    DELAYS, AX                          \
delay: \
	MOVQ    (AX), CX                            \
	NEGQ    CX                                  \
	VPOR    (TOTALS)(CX*4), HIT, HIT            \
	ADDQ    $8, AX                              \
	CMPQ    AX, DELAYS_END                      \
	JNE     delay                               \
	VPANDN  Y0, HIT, HIT                        \
	VMOVD   X3, SET                             \
	VMOVDQU HIT, narrowPushes_free(PUSHES)      \
	VMOVDQA Y1, Y0                              \
	VMOVDQA Y2, Y1                              \
	VMOVDQA ALL, Y2                             \
	MOVQ    TURN, DX                            \
	CMPQ    DX, SHARED_END                      \
	CMOVQEQ CLOSER_END, DX                      \
	MOVQ    TURN_SIZE, R8                       \
	ADDQ    DX, R8                              \
	MOVQ    R8, TURN                            \
	EACH_OF_NEXT_BATCH(LOAD)                    \
	EACH_TERM(DX, R8, FOR_NEXT_BATCH, far, farDone) \
	EACH_TERM(SHARED, CLOSER_END, FOR_NEXT_GROUP, share, shared) \
	EACH_OF_NEXT_BATCH(STORE)                   \
	MOVL    SOON(9, R10), LAST_SET              \
	ANDL    (narrowPushes_free+4*7)(PUSHES), LAST_SET \
	CLOSE(2, R10); CLOSEST(1, R11); FINISH(0, AX); PUSH(0) \
	BEGIN(1); CLOSE(3, R10); CLOSE(2, R11); CLOSEST(1, AX); FINISH(1, BX); PUSH(1) \
	BEGIN(2); AFTER(4, R10); CLOSE(3, R11); CLOSE(2, AX); CLOSEST(1, BX); FINISH(2, CX); PUSH(2) \
	BEGIN(3); AFTER(5, R10); AFTER(4, R11); CLOSE(3, AX); CLOSE(2, BX); CLOSEST(1, CX); FINISH(3, DX); PUSH(3) \
	BEGIN(4); AFTER(6, R10); AFTER(5, R11); AFTER(4, AX); CLOSE(3, BX); CLOSE(2, CX); CLOSEST(1, DX); FINISH(4, R8); PUSH(4) \
	BEGIN(5); AFTER(7, R10); AFTER(6, R11); AFTER(5, AX); AFTER(4, BX); CLOSE(3, CX); CLOSE(2, DX); CLOSEST(1, R8); FINISH(5, R9); PUSH(5) \
	BEGIN(6); AFTER(8, R10); AFTER(7, R11); AFTER(6, AX); AFTER(5, BX); AFTER(4, CX); CLOSE(3, DX); CLOSE(2, R8); CLOSEST(1, R9); FINISH(6, R10) \
	MOVL LAST_SET, SET; AFTER(8, R11); AFTER(7, AX); AFTER(6, BX); AFTER(5, CX); AFTER(4, DX); CLOSE(3, R8); CLOSE(2, R9); CLOSEST(1, R10); FINISH(7, R11) \
	ADDQ    $(2*const_Lanes), CODE              \
	ADDQ    $(4*const_Lanes), TOTALS            \
	CMPQ    CODE, LAST                          \
	JNE     group                               \
	JMP     end

// func settleNarrowAVX2(r *Recurrence, code *uint16, count int) int
TEXT ·settleNarrowAVX2(SB), NOSPLIT, $72-32
	MOVQ r+0(FP), DX
	MOVQ code+8(FP), CODE
	MOVQ count+16(FP), AX
	LEAQ (CODE)(AX*2), LAST
	BOUNDS(Recurrence_direct, (Recurrence_direct+8), 4, DIRECT, DIRECT_END)
	BOUNDS(Recurrence_delays, (Recurrence_delays+8), 3, DELAYS, DELAYS_END)
	BOUNDS(Recurrence_shared, Recurrence_closer, 4, SHARED, CLOSER_END)
	BOUNDS(Recurrence_shared, (Recurrence_shared+8), 4, SHARED, SHARED_END)
	MOVQ AX, TURN
	SUBQ CLOSER_END, AX
	SHRQ $2, AX
	MOVQ AX, TURN_SIZE

	MOVQ         (Recurrence_pushes+pushes_narrow)(DX), PUSHES
	MOVQ         Recurrence_narrow(DX), TOTALS
	MOVQ         Recurrence_position(DX), AX
	LEAQ         (TOTALS)(AX*4), TOTALS
	VPCMPEQD     ALL, ALL, ALL
	VPSRLD       $31, ALL, ONE
	VPBROADCASTD Recurrence_limit(DX), BEYOND
	VPSLLVD      BEYOND, ALL, BEYOND
	VMOVDQU      narrowPushes_pending(PUSHES), Y0
	VMOVDQU      (narrowPushes_pending+32)(PUSHES), Y1
	VMOVDQU      (narrowPushes_pending+64)(PUSHES), Y2
	MOVL         $const_NarrowLimit, R10 // the pending sets know of all earlier codes
	MOVL         R10, R11

	// No earlier group has done the first totals.
	EACH_OF_THIS_BATCH(LOAD)
	EACH_TERM(CLOSER_END, SHARED_END, FOR_THIS_BATCH, far, farDone)
	EACH_TERM(SHARED, CLOSER_END, FOR_THIS_GROUP, share, shared)
	EACH_OF_THIS_BATCH(STORE)

	MOVQ (Recurrence_pushes+pushes_nearest)(DX), AX
	CMPQ AX, $4
	JGE  group4
	CMPQ AX, $2
	JGE  group2
	GROUPS(AFTER, AFTER, group1, pull1, pulled1, delay1, far1, farDone1, share1, shared1)
	GROUPS(NO_TERM, AFTER, group2, pull2, pulled2, delay2, far2, farDone2, share2, shared2)
	GROUPS(NO_TERM, NO_TERM, group4, pull4, pulled4, delay4, far4, farDone4, share4, shared4)

end:
	RORXL   $27, R10, SET
	PUSH(6)
	RORXL   $27, R11, SET
	PUSH(7)
	VMOVDQU Y0, narrowPushes_pending(PUSHES)
	VMOVDQU Y1, (narrowPushes_pending+32)(PUSHES)
	VMOVDQU Y2, (narrowPushes_pending+64)(PUSHES)

stop:
	SUBQ code+8(FP), CODE
	SHRQ $1, CODE
	MOVQ CODE, ret+24(FP)
	VZEROUPPER
	RET

// func interleaveAVX2(dst *[Run]uint32, planes *byte, stride int)
TEXT ·interleaveAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ planes+8(FP), SI
	MOVQ stride+16(FP), AX
	LEAQ (AX)(AX*2), BX
	LEAQ const_Run(SI), CX

column:
	VMOVDQU      (SI), Y0
	VMOVDQU      (SI)(AX*2), Y2
	VPUNPCKHBW   (SI)(AX*1), Y0, Y1
	VPUNPCKLBW   (SI)(AX*1), Y0, Y0
	VPUNPCKHBW   (SI)(BX*1), Y2, Y3
	VPUNPCKLBW   (SI)(BX*1), Y2, Y2
	VPUNPCKLWD   Y2, Y0, Y4
	VPUNPCKHWD   Y2, Y0, Y5
	VPUNPCKLWD   Y3, Y1, Y6
	VPUNPCKHWD   Y3, Y1, Y7
	VPERM2I128   $0x20, Y5, Y4, Y0
	VPERM2I128   $0x20, Y7, Y6, Y1
	VPERM2I128   $0x31, Y5, Y4, Y2
	VPERM2I128   $0x31, Y7, Y6, Y3
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y1, 32(DI)
	VMOVDQU      Y2, 64(DI)
	VMOVDQU      Y3, 96(DI)
	ADDQ         $128, DI
	ADDQ         $32, SI
	CMPQ         SI, CX
	JNE          column
	VZEROUPPER
	RET
