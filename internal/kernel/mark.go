package kernel

// MarkRows is the number of consecutive places that Mark serves at once.
const MarkRows = 8

// markRowSize has room for every 16-bit number. The rest keeps the first bytes of the
// rows from competing for the same lines of the cache.
const markRowSize = 1<<16 + 576

// Marks has, in each row, a byte for every 16-bit number.
type Marks [MarkRows][markRowSize]byte

// A Probe is a distance to look back by, and a number to XOR what is there with.
type Probe struct {
	offset int32  // minus the distance
	twice  uint32 // the number in both halves
}

// NewProbe returns a probe. The distance is below 2^31.
func NewProbe(distance int, number uint16) Probe {
	return Probe{offset: int32(-distance), twice: uint32(number) * 0x10001}
}

// Mark sets marks[row][numbers[at+row-distance] XOR number] to 0xff, for each row and
// the distance and number of each probe.
func Mark(marks *Marks, numbers []uint16, at int, probes []Probe) {
	mark(best, marks, numbers, at, probes)
}

// markPortable has eight loads before eight stores, since some processors hold a load
// back until every earlier store has its address.
func markPortable(m *Marks, numbers []uint16, at int, probes []Probe) {
	for _, p := range probes {
		n, x := (*[MarkRows]uint16)(numbers[at+int(p.offset):]), uint16(p.twice)
		n0, n1, n2, n3, n4, n5, n6, n7 := n[0]^x, n[1]^x, n[2]^x, n[3]^x, n[4]^x, n[5]^x, n[6]^x, n[7]^x
		m[0][n0], m[1][n1], m[2][n2], m[3][n3], m[4][n4], m[5][n5], m[6][n6], m[7][n7] = 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff
	}
}
