// What the NEON kernels for narrow and for wide sets share.

#define REC R0
#define CODE R1
#define LAST R2
#define TOTALS R3
#define SET R4
#define SPARE R5
#define LINK_SIZE R6
#define ITEM R7
#define ITEMS_LEFT R19

// R8 to R15 stand for the codes of the group.

#define CAP V29 // 64 in each 16 bits: VUSHL would take a larger code for another

#define LOAD_ARGUMENTS \
	MOVD r+0(FP), REC          \
	MOVD code+8(FP), CODE      \
	MOVD count+16(FP), LAST    \
	ADD  LAST<<1, CODE, LAST   \
	MOVD $link__size, LINK_SIZE \
	MOVD $64, SPARE            \
	VDUP SPARE, CAP.H8

// EACH and NEXT loop ITEM over a slice of the recurrence. The body moves it on.
#define EACH(field, loop, done) \
	LDP field(REC), (ITEM, ITEMS_LEFT) \
	CBZ ITEMS_LEFT, done               \
loop:

#define NEXT(loop, done) \
	SUBS $1, ITEMS_LEFT \
	BNE  loop           \
done:

// READ_LINK leaves in V16 the codes that a link gives to the group that begins at a place.
#define READ_LINK(place) \
	MOVD    link_offset(ITEM), SPARE     \
	VLD1R.P (ITEM)(LINK_SIZE), [V17.H8]  \
	ADD     SPARE<<1, place, SPARE       \
	VLD1    (SPARE), [V16.H8]            \
	VEOR    V17.B16, V16.B16, V16.B16

// LEAST leaves in a register the place of the lowest bit of SET, or 64.
#define LEAST(R) RBIT SET, R; CLZ R, R
