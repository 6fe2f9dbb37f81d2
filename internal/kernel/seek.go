package kernel

// PairStep is the number of pairs that Seek and Sift test at a time.
const PairStep = 64

// Pairs matches each key i of A with key i+Shift of B.
type Pairs struct {
	A, B  *Keys
	Shift int
}

// At returns the XOR of the numbers of pair i.
func (p *Pairs) At(i int) uint16 {
	index, selector := uint16(p.A.Index[i]^p.B.Index[i+p.Shift]), uint16(p.A.Select[i]^p.B.Select[i+p.Shift])
	return selector>>3<<10 | index<<3 | selector&7
}

// WatchSlots is how many numbers a Watchlist holds.
const WatchSlots = 8

// A Watchlist holds a number below 2^15, or none, in each of its slots. A key has four
// nibbles, and bit s of w[i][x] is set if nibble i of the key in slot s is x. So a number
// is on the list if the four bytes that its key selects have a bit in common.
type Watchlist [4][16]byte

// Toggle puts a number in an empty slot, or takes it out again.
func (w *Watchlist) Toggle(slot int, number uint16) {
	index, selector := keyOf(number)
	bit := byte(1) << (slot & (WatchSlots - 1))
	a, b, c, d := &w[0][index&15], &w[1][index>>4], &w[2][selector&15], &w[3][selector>>4]
	*a, *b, *c, *d = *a^bit, *b^bit, *c^bit, *d^bit
}

// Slots returns a bit for each slot that holds a number.
func (w *Watchlist) Slots(number uint16) byte { return w.slotsOfKey(keyOf(number)) }

func (w *Watchlist) slotsOfKey(index, selector byte) byte {
	return w[0][index&15] & w[1][index>>4] & w[2][selector&15] & w[3][selector>>4]
}

// Seek returns the least i from first up to end at which the XOR of pair i is on the
// watchlist, or end. end-first is a multiple of PairStep.
func Seek(w *Watchlist, p *Pairs, first, end int) int { return seek(best, w, p, first, end) }

func seekPortable(w *Watchlist, p *Pairs, first, end int) int {
	aIndex := p.A.Index[first:end]
	aSelect, bIndex, bSelect := p.A.Select[first:][:len(aIndex)], p.B.Index[first+p.Shift:][:len(aIndex)], p.B.Select[first+p.Shift:][:len(aIndex)]
	for i := range aIndex {
		if w.slotsOfKey(aIndex[i]^bIndex[i], aSelect[i]^bSelect[i]) != 0 {
			return first + i
		}
	}
	return end
}
