//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The pace is that of the byte stores. Some processors hold a load back until every
// earlier store has its address, so the numbers of a group of probes are loaded three
// groups before their marks are stored. They wait in X0 to X11. The last group may repeat
// some probes, which does no harm.

#define MARKS   DI
#define NUMBERS SI
#define PROBE   CX
#define LAST    DX
#define LEFT    BX

// LOAD leaves the eight XORs of probe i of the group in a register.
#define LOAD(i, eight) \
	MOVLQSX      (i*Probe__size+Probe_offset)(PROBE), AX   \
	VPBROADCASTD (i*Probe__size+Probe_twice)(PROBE), eight \
	VPXOR        (NUMBERS)(AX*2), eight, eight

// LOAD_GROUP moves the waiting groups up, and reads the next one, or the last one again.
#define LOAD_GROUP \
	VMOVDQA X4, X0      \
	VMOVDQA X5, X1      \
	VMOVDQA X6, X2      \
	VMOVDQA X7, X3      \
	VMOVDQA X8, X4      \
	VMOVDQA X9, X5      \
	VMOVDQA X10, X6     \
	VMOVDQA X11, X7     \
	CMPQ    PROBE, LAST \
	CMOVQHI LAST, PROBE \
	LOAD(0, X8)         \
	LOAD(1, X9)         \
	LOAD(2, X10)        \
	LOAD(3, X11)        \
	ADDQ    $(const_markGroup*Probe__size), PROBE

#define STORE_FOUR(row, four) \
	MOVWLZX four, AX                                          \
	MOVB    $-1, ((row+0)*const_markRowSize)(MARKS)(AX*1)     \
	MOVL    four, AX                                          \
	SHRL    $16, AX                                           \
	MOVB    $-1, ((row+1)*const_markRowSize)(MARKS)(AX*1)     \
	SHRQ    $32, four                                         \
	MOVWLZX four, AX                                          \
	MOVB    $-1, ((row+2)*const_markRowSize)(MARKS)(AX*1)     \
	SHRL    $16, four                                         \
	MOVB    $-1, ((row+3)*const_markRowSize)(MARKS)(four*1)

// TAKE moves the eight XORs of a probe to two general registers.
#define TAKE(eight, low, high) \
	VMOVQ   eight, low \
	VPEXTRQ $1, eight, high

#define STORE(low, high) \
	STORE_FOUR(0, low) \
	STORE_FOUR(4, high)

// func markAVX2(marks *Marks, numbers *uint16, at int, probes []Probe)
TEXT ·markAVX2(SB), NOSPLIT, $0-48
	MOVQ marks+0(FP), MARKS
	MOVQ numbers+8(FP), NUMBERS
	MOVQ at+16(FP), AX
	LEAQ (NUMBERS)(AX*2), NUMBERS
	MOVQ probes_base+24(FP), PROBE
	MOVQ probes_len+32(FP), LEFT
	LEAQ -(const_markGroup*Probe__size)(PROBE)(LEFT*8), LAST
	LOAD_GROUP
	LOAD_GROUP
	LOAD_GROUP

	PCALIGN $32

next:
	TAKE(X0, R8, R9)
	TAKE(X1, R10, R11)
	TAKE(X2, R12, R13)
	TAKE(X3, R14, R15)
	LOAD_GROUP
	STORE(R8, R9)
	STORE(R10, R11)
	STORE(R12, R13)
	STORE(R14, R15)
	SUBQ $const_markGroup, LEFT
	JGT  next
	RET
