//go:build !purego

package kernel

// seek has no AVX-512 form: those processors run the AVX2 one.
func seek(set instructionSet, w *Watchlist, p *Pairs, first, end int) int {
	if set == portable || first == end {
		return seekPortable(w, p, first, end)
	}
	return first + seekAVX2(w, &p.A.Index[first], &p.A.Select[first], &p.B.Index[first+p.Shift], &p.B.Select[first+p.Shift], end-first)
}

//go:noescape
func seekAVX2(w *Watchlist, aIndex, aSelect, bIndex, bSelect *byte, count int) int
