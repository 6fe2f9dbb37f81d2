//go:build !purego

package kernel

func seek(set instructionSet, w *Watchlist, p *Pairs, first, end int) int {
	if set == portable || first == end {
		return seekPortable(w, p, first, end)
	}
	return first + seekNEON(w, &p.A.Index[first], &p.A.Select[first], &p.B.Index[first+p.Shift], &p.B.Select[first+p.Shift], end-first)
}

func unseen(set instructionSet, hits []uint64, a, b Keys, sieve Sieve) {
	if set == portable {
		unseenPortable(hits, a, b, sieve)
		return
	}
	unseenNEON(hits, &a.Index[0], &a.Select[0], &b.Index[0], &b.Select[0], sieve.Seen, sieve.Page)
}

func sift(set instructionSet, seen *Page, page, limit int, p *Pairs, first, end int) {
	if set == portable || first == end {
		siftPortable(seen, page, limit, p, first, end)
		return
	}
	wanted := &onesBelow[len(Page{})-limit/64]
	siftNEON(seen, page, limit, wanted, &p.A.Index[first], &p.A.Select[first], &p.B.Index[first+p.Shift], &p.B.Select[first+p.Shift], end-first)
}

func pick(set instructionSet, dst *[PickSize + 32]uint16, a, b *[PickSize]uint16, hits *[64]uint64, words int) int {
	if set == portable {
		return pickPortable(dst, a, b, hits, words)
	}
	return pickNEON(dst, a, b, hits[:words], &pickShuffles)
}

//go:noescape
func seekNEON(w *Watchlist, aIndex, aSelect, bIndex, bSelect *byte, count int) int

//go:noescape
func siftNEON(seen *Page, page, limit int, wanted *uint64, aIndex, aSelect, bIndex, bSelect *byte, count int)

//go:noescape
func unseenNEON(hits []uint64, aIndex, aSelect, bIndex, bSelect *byte, seen *Page, page int)

//go:noescape
func pickNEON(dst *[PickSize + 32]uint16, a, b *[PickSize]uint16, hits []uint64, shuffles *[256][8]uint16) int
