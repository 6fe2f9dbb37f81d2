// What the NEON kernels share. They use only what every arm64 processor has, and leave
// alone R18, which is the system's, and R27 to R30, which are Go's.

// Go's assembler lacks these instructions. They take the numbers of vector registers, in
// Go's order.
#define THREE_VECTORS(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))

// VUSHL shifts each lane of n left by the signed low byte of that lane of m. Shifting by
// the lane's width or more, either way, gives 0.
#define VUSHL_S4(m, n, d) THREE_VECTORS(0x6ea04400, m, n, d)
#define VUSHL_D2(m, n, d) THREE_VECTORS(0x6ee04400, m, n, d)

// VUMAXP keeps the larger of each two neighbouring lanes, those of n first.
#define VUMAXP_H8(m, n, d) THREE_VECTORS(0x6e60a400, m, n, d)

// ANY_OF_V31 leaves 0 in a register only if V31 was 0.
#define ANY_OF_V31(R) VUMAXP_H8(31, 31, 31); VMOV V31.D[0], R

// OR_OF_FOUR and OR_OF_EIGHT leave the OR of some vectors in V31. They change V30.
#define OR_OF_FOUR(a, b, c, d) \
	VORR a.B16, b.B16, V30.B16 \
	VORR c.B16, d.B16, V31.B16 \
	VORR V30.B16, V31.B16, V31.B16

#define OR_OF_EIGHT(a, b, c, d, e, f, g, h) \
	OR_OF_FOUR(a, b, c, d)         \
	VORR e.B16, f.B16, V30.B16     \
	VORR g.B16, V31.B16, V31.B16   \
	VORR h.B16, V30.B16, V30.B16   \
	VORR V30.B16, V31.B16, V31.B16

// Byte i of ONE_HOT has only bit i.
#define ONE_HOT $0x8040201008040201

// NEON cannot gather a bit from each byte in one step. WEIGH takes four vectors whose
// bytes are 0 or 0xff, and ONE_HOT in both halves of weights. It leaves their 64 bits in
// a, four to a byte, so that a pairwise sum makes them a word. WORD_OF also takes that sum.
#define WEIGH(a, b, c, d, weights) \
	VAND  weights.B16, a.B16, a.B16 \
	VAND  weights.B16, b.B16, b.B16 \
	VAND  weights.B16, c.B16, c.B16 \
	VAND  weights.B16, d.B16, d.B16 \
	VADDP b.B16, a.B16, a.B16       \
	VADDP d.B16, c.B16, c.B16       \
	VADDP c.B16, a.B16, a.B16

#define WORD_OF(a, b, c, d, weights) WEIGH(a, b, c, d, weights); VADDP a.B16, a.B16, a.B16

// LOAD_EIGHT and STORE_EIGHT move 128 bytes, and move the pointer past them.
#define LOAD_EIGHT(R, a, b, c, d, e, f, g, h) \
	VLD1.P 64(R), [a.B16, b.B16, c.B16, d.B16] \
	VLD1.P 64(R), [e.B16, f.B16, g.B16, h.B16]

#define STORE_EIGHT(R, a, b, c, d, e, f, g, h) \
	VST1.P [a.B16, b.B16, c.B16, d.B16], 64(R) \
	VST1.P [e.B16, f.B16, g.B16, h.B16], 64(R)
