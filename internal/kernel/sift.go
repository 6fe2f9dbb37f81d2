package kernel

// SiftSize is the most pairs that Sift takes at once.
const SiftSize = 32 * PairStep

// Sift adds to seen, which is the given page of a set, the XOR of each pair from first up
// to end that is among the first limit numbers of that page. It is fast if few of them are
// new. limit is a multiple of 64; end-first is one of PairStep, and at most SiftSize.
func Sift(seen *Page, page, limit int, p *Pairs, first, end int) {
	sift(best, seen, page, limit, p, first, end)
}

func siftPortable(seen *Page, page, limit int, p *Pairs, first, end int) {
	lowest := uint16(page * PageSize)
	for i := first; i < end; i++ {
		number := p.At(i)
		if number-lowest < uint16(limit) {
			seen.add(number)
		}
	}
}

func (p *Page) add(number uint16) { p[number%PageSize/64] |= 1 << (number % 64) }
