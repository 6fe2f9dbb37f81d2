package kernel

import "math/bits"

// pushes serve a recurrence's near terms to the vector kernels. Rather than have each
// position pull in those terms, each new code pushes what it rules out to the coming
// positions, from a table. All sets here are complements: they hold the codes left free.
type pushes struct {
	narrow *narrowPushes

	// rows[x][d] is a word of what a code leaves free d positions on, where x is the
	// code XOR the first code of that word. They serve wide sets.
	rows  [][32]uint64
	words []wideWord

	nearest int  // the least distance of a term, up to Lanes
	current bool // whether the pending sets are those of the recurrence's position
}

type narrowPushes struct {
	// later[i][g][c] is what the code c in lane i leaves free in the lanes of the
	// g-th group after its own. The odd row keeps the tables from sharing cache sets.
	later [Lanes][narrowReach / Lanes][NarrowLimit + 1][Lanes]uint32
	// soon[d][c] is what it leaves free d positions on. The last code leaves all free.
	soon [Lanes + 2][NarrowLimit + 1]uint32

	pending [narrowReach]uint32 // what the codes so far leave free at the coming positions
	//lint:ignore U1000 only assembly uses it
	free [Lanes]uint32 // scratch
}

// A wideWord holds one word of the pending sets, and scratch space.
type wideWord struct {
	pending [wideReach]uint64
	//lint:ignore U1000 only assembly uses it
	free [Lanes]uint64
}

func (p *pushes) bytes() int64 {
	if p.narrow != nil {
		return 4 * Lanes * (narrowReach + 1) * (NarrowLimit + 1)
	}
	return int64(256*len(p.rows) + 8*(wideReach+Lanes)*len(p.words))
}

// preparePushes makes the tables if there are none, and brings the pending sets to
// the current position, whose code is codes[at].
func (r *Recurrence) preparePushes(codes []uint16, at int) {
	p := &r.pushes
	if p.current {
		return
	}
	if p.nearest == 0 {
		p.build(r.near, r.words, r.narrow != nil)
	}
	if p.narrow != nil {
		fill(p.narrow.pending[:], ^uint32(0))
	}
	for i := range p.words {
		fill(p.words[i].pending[:], ^uint64(0))
	}
	for _, l := range r.near {
		for i, source := range codes[at+int(l.offset) : at] {
			switch code := uint64(source) ^ l.code; {
			case p.narrow != nil:
				p.narrow.pending[i] &^= 1 << code
			case code < uint64(r.limit):
				p.words[code/64].pending[i] &^= 1 << (code % 64)
			}
		}
	}
	p.current = true
}

func (p *pushes) build(near []link, words int, narrow bool) {
	p.nearest = Lanes
	rows := make([][32]uint64, 64<<bits.Len(uint(words-1)))
	for x := range rows {
		fill(rows[x][:], ^uint64(0))
		for _, l := range near {
			rows[x][-l.offset] &^= 1 << (uint64(x) ^ l.code)
			p.nearest = min(p.nearest, int(-l.offset))
		}
	}
	if !narrow {
		p.rows, p.words = rows, make([]wideWord, words)
		return
	}
	p.narrow = new(narrowPushes)
	for d := range p.narrow.soon {
		for code := range NarrowLimit {
			p.narrow.soon[d][code] = uint32(rows[code][d])
		}
		p.narrow.soon[d][NarrowLimit] = ^uint32(0)
	}
	for code := range NarrowLimit {
		for lane := range Lanes {
			for i := range narrowReach {
				p.narrow.later[lane][i/Lanes][code][i%Lanes] = uint32(rows[code][Lanes-lane+i])
			}
		}
	}
}

func fill[T any](items []T, item T) {
	for i := range items {
		items[i] = item
	}
}

// settleInGroups is Settle by a kernel that does whole groups of Lanes codes. That
// returns how many codes it did before the group in which one reached the limit, and
// has stored the codes up to that one.
func settleInGroups(r *Recurrence, codes []uint16, at, count int, groups func(r *Recurrence, code *uint16, count int) int) int {
	odd := count % Lanes
	if odd > 0 {
		r.pushes.current = false
		done := settlePortable(r, codes, at, odd)
		if done < odd {
			return done
		}
	}
	if odd == count {
		return count
	}
	r.preparePushes(codes, at+odd)
	done := odd + groups(r, &codes[at+odd], count-odd)
	for done < count && int(codes[at+done]) < r.limit {
		done++
	}
	r.position += done - odd
	r.pushes.current = done == count
	return done
}
