package kernel

// PairStep is the number of pairs that Seek and Sift test at a time.
const PairStep = 64

// Pairs matches each key i of A with key i+Shift of B.
type Pairs struct {
	A, B  *Keys
	Shift int
	Bound int // a power of two above all of the numbers
}

// At returns the XOR of the numbers of pair i.
func (p *Pairs) At(i int) uint16 {
	index, selector := uint16(p.A.Index[i]^p.B.Index[i+p.Shift]), uint16(p.A.Select[i]^p.B.Select[i+p.Shift])
	return selector>>3<<10 | index<<3 | selector&7
}

// WatchSlots is how many numbers a Watchlist holds.
const WatchSlots = 8

// A Watchlist holds a number below 2^15, or none, in each of its slots.
type Watchlist struct {
	// A key has four nibbles, and bit s of nibbles[i][x] is set if nibble i of the key in
	// slot s is x. So a number is on the list if the four bytes that its key selects have
	// a bit in common.
	nibbles [4][16]byte

	// Active has a bit for each slot that is looked at.
	Active byte
}

// Toggle puts a number in an empty slot and makes that active, or undoes this.
func (w *Watchlist) Toggle(slot int, number uint16) {
	index, selector := keyOf(number)
	bit, n := byte(1)<<(slot&(WatchSlots-1)), &w.nibbles
	a, b, c, d := &n[0][index&15], &n[1][index>>4], &n[2][selector&15], &n[3][selector>>4]
	*a, *b, *c, *d, w.Active = *a^bit, *b^bit, *c^bit, *d^bit, w.Active^bit
}

// Slots returns a bit for each active slot that holds a number.
func (w *Watchlist) Slots(number uint16) byte { return w.slotsOfKey(keyOf(number)) }

func (w *Watchlist) slotsOfKey(index, selector byte) byte {
	n := &w.nibbles
	return w.Active & n[0][index&15] & n[1][index>>4] & n[2][selector&15] & n[3][selector>>4]
}

// Seek returns the least i from first up to end at which the XOR of pair i is in an
// active slot, or end. end-first is a multiple of PairStep.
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
