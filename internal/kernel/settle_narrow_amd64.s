//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// settlePortable is the plain loop that this replaces. A group of 8 codes takes
// three steps. Vectors pull in the terms that are not near, for the totals of the
// next group and for the sets of this one. Then each code is finished in turn from
// the codes before it in the group, and pushed to the three groups that follow.
// Only the last step waits for the previous group, so the others run beside it.

#define CODE SI
#define PUSHES DI
#define SET R12
#define TOTALS R13
#define LAST R14
#define REC R15

// Y0 to Y2 hold the pending sets.
#define HIT Y3
#define BEYOND Y13 // the codes from the limit on
#define ALL Y14
#define ONE Y15

// EACH begins a loop of AX up to BX over a slice of the recurrence, whose items have
// 2^shift bytes.
#define EACH(field, shift, none) \
	MOVQ field(REC), AX     \
	MOVQ (field+8)(REC), BX \
	SHLQ $shift, BX         \
	JEQ  none               \
	ADDQ AX, BX

// PULL adds some terms to HIT, for the group that begins ahead codes on. A shift of
// 32 or more gives 0.
#define PULL(field, ahead, loop, done) \
	EACH(field, 4, done)                     \
loop: \
	MOVQ         link_offset(AX), CX         \
	VPBROADCASTD link_code(AX), Y4           \
	VPMOVZXWD    (2*ahead)(CODE)(CX*2), Y5   \
	VPXOR        Y4, Y5, Y5                  \
	VPSLLVD      Y5, ONE, Y5                 \
	VPOR         Y5, HIT, HIT                \
	ADDQ         $link__size, AX             \
	CMPQ         AX, BX                      \
	JNE          loop                        \
done:

#define SHARE(ahead, loop, done) \
	VMOVDQU (4*ahead)(TOTALS), HIT             \
	PULL(Recurrence_shared, ahead, loop, done) \
	VMOVDQU HIT, (4*ahead)(TOTALS)

// AFTER takes from SET what the code in C, d positions back, rules out.
#define AFTER(d, C) ANDL (narrowPushes_soon+4*const_NarrowLimit*d)(PUSHES)(C*4), SET
#define NO_TERM(d, C)

#define LATER(lane, group) (narrowPushes_later+32*(const_NarrowLimit+1)*(3*lane+group))(PUSHES)(SET*1)

#define BEGIN(lane) MOVL (narrowPushes_free+4*lane)(PUSHES), SET

// FINISH leaves the least code of SET in C, stores it and pushes it.
#define FINISH(lane, C) \
	TZCNTL SET, C                 \
	MOVW   C, (2*lane)(CODE)      \
	JCS    stop                   \
	RORXL  $27, C, SET            \
	VPAND  LATER(lane, 0), Y0, Y0 \
	VPAND  LATER(lane, 1), Y1, Y1 \
	VPAND  LATER(lane, 2), Y2, Y2

// GROUPS is the main loop. CLOSEST serves the distance 1, and CLOSE 2 and 3: where
// no term is so near, a code need not wait for those before it.
#define GROUPS(CLOSEST, CLOSE, group, share, shared, pull, pulled, delay) \
group: \
	SHARE(const_Lanes, share, shared)           \
	VMOVDQA BEYOND, HIT                         \
	PULL(Recurrence_direct, 0, pull, pulled)    \
	EACH(Recurrence_delays, 3, stop)            \
delay: \
	MOVQ    (AX), CX                            \
	NEGQ    CX                                  \
	VPOR    (TOTALS)(CX*4), HIT, HIT            \
	ADDQ    $8, AX                              \
	CMPQ    AX, BX                              \
	JNE     delay                               \
	VPANDN  Y0, HIT, HIT                        \
	VMOVDQU HIT, narrowPushes_free(PUSHES)      \
	VMOVDQA Y1, Y0                              \
	VMOVDQA Y2, Y1                              \
	VMOVDQA ALL, Y2                             \
	BEGIN(0); FINISH(0, AX) \
	BEGIN(1); CLOSEST(1, AX); FINISH(1, BX) \
	BEGIN(2); CLOSE(2, AX); CLOSEST(1, BX); FINISH(2, CX) \
	BEGIN(3); CLOSE(3, AX); CLOSE(2, BX); CLOSEST(1, CX); FINISH(3, DX) \
	BEGIN(4); AFTER(4, AX); CLOSE(3, BX); CLOSE(2, CX); CLOSEST(1, DX); FINISH(4, R8) \
	BEGIN(5); AFTER(5, AX); AFTER(4, BX); CLOSE(3, CX); CLOSE(2, DX); CLOSEST(1, R8); FINISH(5, R9) \
	BEGIN(6); AFTER(6, AX); AFTER(5, BX); AFTER(4, CX); CLOSE(3, DX); CLOSE(2, R8); CLOSEST(1, R9); FINISH(6, R10) \
	BEGIN(7); AFTER(7, AX); AFTER(6, BX); AFTER(5, CX); AFTER(4, DX); CLOSE(3, R8); CLOSE(2, R9); CLOSEST(1, R10); FINISH(7, R11) \
	ADDQ    $(2*const_Lanes), CODE              \
	ADDQ    $(4*const_Lanes), TOTALS            \
	CMPQ    CODE, LAST                          \
	JNE     group                               \
	JMP     stop

// func settleNarrowAVX2(r *Recurrence, code *uint16, count int) int
TEXT ·settleNarrowAVX2(SB), NOSPLIT, $0-32
	MOVQ         r+0(FP), REC
	MOVQ         code+8(FP), CODE
	MOVQ         count+16(FP), AX
	LEAQ         (CODE)(AX*2), LAST
	MOVQ         (Recurrence_pushes+pushes_narrow)(REC), PUSHES
	MOVQ         Recurrence_narrow(REC), TOTALS
	MOVQ         Recurrence_position(REC), AX
	LEAQ         (TOTALS)(AX*4), TOTALS
	VPCMPEQD     ALL, ALL, ALL
	VPSRLD       $31, ALL, ONE
	VPBROADCASTD Recurrence_limit(REC), BEYOND
	VPSLLVD      BEYOND, ALL, BEYOND
	VMOVDQU      narrowPushes_pending(PUSHES), Y0
	VMOVDQU      (narrowPushes_pending+32)(PUSHES), Y1
	VMOVDQU      (narrowPushes_pending+64)(PUSHES), Y2
	SHARE(0, share, shared)
	MOVQ         (Recurrence_pushes+pushes_nearest)(REC), AX
	CMPQ         AX, $4
	JGE          group4
	CMPQ         AX, $2
	JGE          group2
	GROUPS(AFTER, AFTER, group1, share1, shared1, pull1, pulled1, delay1)
	GROUPS(NO_TERM, AFTER, group2, share2, shared2, pull2, pulled2, delay2)
	GROUPS(NO_TERM, NO_TERM, group4, share4, shared4, pull4, pulled4, delay4)

stop:
	VMOVDQU Y0, narrowPushes_pending(PUSHES)
	VMOVDQU Y1, (narrowPushes_pending+32)(PUSHES)
	VMOVDQU Y2, (narrowPushes_pending+64)(PUSHES)
	SUBQ    code+8(FP), CODE
	SHRQ    $1, CODE
	MOVQ    CODE, ret+24(FP)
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
