//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The pace is that of the byte stores. Some processors hold a load back until every
// earlier store has its address, so a probe's numbers are loaded before the marks of the
// probe before it are stored, and the probe itself one turn earlier still.

#define MARKS   DI
#define NUMBERS SI
#define PROBE   CX
#define LAST    DX
#define OFFSET  R12
#define NUMBER  R13

// FETCH reads the next probe, or the last one again.
#define FETCH \
	CMPQ    PROBE, LAST                 \
	CMOVQHI LAST, PROBE                 \
	MOVLQSX Probe_offset(PROBE), OFFSET \
	MOVL    Probe_twice(PROBE), NUMBER  \
	ADDQ    $Probe__size, PROBE

// LOAD leaves the eight XORs of the fetched probe in R10 and R11.
#define LOAD \
	RORXQ $32, NUMBER, R10             \
	ORQ   NUMBER, R10                  \
	MOVQ  R10, R11                     \
	XORQ  (NUMBERS)(OFFSET*2), R10     \
	XORQ  8(NUMBERS)(OFFSET*2), R11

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

// func markAMD64(marks *Marks, numbers *uint16, at int, probes []Probe)
TEXT ·markAMD64(SB), NOSPLIT, $0-48
	MOVQ marks+0(FP), MARKS
	MOVQ numbers+8(FP), NUMBERS
	MOVQ at+16(FP), AX
	LEAQ (NUMBERS)(AX*2), NUMBERS
	MOVQ probes_base+24(FP), PROBE
	MOVQ probes_len+32(FP), BX
	LEAQ -Probe__size(PROBE)(BX*8), LAST
	FETCH
	LOAD
	FETCH

	PCALIGN $32

next:
	MOVQ R10, R8
	MOVQ R11, R9
	LOAD
	FETCH
	STORE_FOUR(0, R8)
	STORE_FOUR(4, R9)
	DECQ BX
	JNE  next
	RET
