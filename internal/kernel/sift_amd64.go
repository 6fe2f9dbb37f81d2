//go:build !purego

package kernel

import "math/bits"

// twoPages is as many numbers as the low nibble of a selector tells apart.
const twoPages = 2 * PageSize

func sift(set instructionSet, seen *Page, page, limit int, p *Pairs, first, end int) {
	switch {
	case set == portable || first == end:
		siftPortable(seen, page, limit, p, first, end)
	case set == avx2:
		wanted := &onesBelow[len(Page{})-limit/64]
		siftAVX2(seen, page, limit, p.Bound > twoPages || page >= 2, wanted, &singleBits,
			&p.A.Index[first], &p.A.Select[first], &p.B.Index[first+p.Shift], &p.B.Select[first+p.Shift], end-first)
	default:
		siftByUnseen(seen, page, limit, p, first, end)
	}
}

// siftByUnseen serves AVX-512, where Unseen looks up a whole page in one instruction.
func siftByUnseen(seen *Page, page, limit int, p *Pairs, first, end int) {
	var words [SiftSize / 64]uint64
	hits := words[:(end-first)/64]
	known := *seen
	copy(known[limit/64:], onesBelow[:len(known)])
	Unseen(hits, *p.A, first, *p.B, first+p.Shift, Sieve{Seen: &known, Page: page, Limit: PageSize})
	for i, word := range hits {
		for ; word != 0; word &= word - 1 {
			seen.add(p.At(first + 64*i + bits.TrailingZeros64(word)))
		}
	}
}

// singleBits[b][128-i:] begins with the page that has only bit b of its byte i.
var singleBits = func() (rows [8][256]byte) {
	for bit := range rows {
		rows[bit][128] = 1 << bit
	}
	return rows
}()

//go:noescape
func siftAVX2(seen *Page, page, limit int, wide bool, wanted *uint64, single *[8][256]byte, aIndex, aSelect, bIndex, bSelect *byte, count int)
