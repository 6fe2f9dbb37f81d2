package kernel

import (
	"math/bits"
	"slices"
)

const (
	// Lanes is how many codes the vector kernels settle at a time.
	Lanes = 8
	// Run is how many totals OpenFrom, SpreadNibbles and Lookup handle at a time.
	Run = 128
	// LongestOpen is the most totals that may be opened at a time.
	LongestOpen = 1024
	// NarrowLimit is the largest limit under which a set fits in 32 bits, which makes
	// it faster to settle.
	NarrowLimit = 32

	// A term is near up to these distances, for narrow sets and for others. What it
	// reads is then too fresh for a vector load, and comes from a table of pushes.
	// BenchmarkSettle is behind both.
	narrowReach, wideReach = 3 * Lanes, 2 * Lanes

	// The kernels work a group of Lanes ahead. If a term is far enough, they pull it in
	// for a batch of this many totals at a time, and so in only one group of four.
	batch = 4 * Lanes
)

// A Term puts into a set at position n the code at n-Distance, XOR Code.
type Term struct {
	Distance int32 // at least 1
	Code     uint32
}

// A link is a Term in the form that the vector kernels read.
type link struct {
	code   uint64
	offset int64 // minus the distance
}

// A Recurrence defines each code as the least that is missing from a set. The set
// at position n holds some single terms, and the totals at n less each delay. The
// total at a position is a set too: what it was opened with, and the other terms.
//
// A Recurrence keeps its own position, which Settle and Skip move on. The totals
// that they pass must have been opened.
type Recurrence struct {
	limit, words int // codes are below the limit; a wide set has so many words
	delays       []int64

	shared []link // the terms that go into the totals
	closer int    // how many of them, the first, are too close for a batch
	direct []link // the others, once for each delay, and the single terms
	near   []link // those of them that are near, which direct leaves out

	// The total at position n is narrow[n], or the words wide[n], wide[stride+n], ...
	narrow           []uint32
	wide             []uint64
	stride, position int

	pushes pushes
}

// NewRecurrence returns a recurrence whose codes are below limit. There is at least
// one delay, and the delays are in order.
func NewRecurrence(terms, singles []Term, delays []int, limit int) *Recurrence {
	r := &Recurrence{limit: limit, words: (limit + 63) / 64}
	for _, delay := range delays {
		r.delays = append(r.delays, int64(delay))
	}
	r.position = r.history()
	r.stride = 2*r.position + LongestOpen + batch
	reach := int32(wideReach)
	if limit <= NarrowLimit {
		r.narrow, reach = make([]uint32, r.stride), narrowReach
	} else {
		r.wide = make([]uint64, r.words*r.stride)
	}
	singles = slices.Clone(singles)
	for _, t := range terms {
		if t.Distance >= reach && t.Distance < reach+batch-Lanes {
			r.shared = slices.Insert(r.shared, r.closer, t.link())
			r.closer++
			continue
		}
		if t.Distance >= reach {
			r.shared = append(r.shared, t.link())
			continue
		}
		for _, delay := range delays {
			singles = append(singles, Term{t.Distance + int32(delay), t.Code})
		}
	}
	for (len(r.shared)-r.closer)%(batch/Lanes) != 0 { // the groups take equal turns
		r.shared = append(r.shared, r.shared[len(r.shared)-1])
	}
	for _, t := range singles {
		switch {
		case t.Distance > reach:
			r.direct = append(r.direct, t.link())
		case !slices.Contains(r.near, t.link()):
			r.near = append(r.near, t.link())
		}
	}
	return r
}

func (t Term) link() link { return link{code: uint64(t.Code), offset: -int64(t.Distance)} }

func (r *Recurrence) longestDelay() int { return int(r.delays[len(r.delays)-1]) }

// history returns how many totals are kept before those opened: whole groups, so that
// vectors do not straddle cache lines.
func (r *Recurrence) history() int { return (r.longestDelay() + Lanes - 1) &^ (Lanes - 1) }

// Bytes returns the memory that the recurrence takes.
func (r *Recurrence) Bytes() int64 { return int64(4*len(r.narrow)+8*len(r.wide)) + r.pushes.bytes() }

// Open begins the next count totals as empty sets.
func (r *Recurrence) Open(count int) {
	r.makeRoom(count)
	if r.narrow != nil {
		clear(r.narrow[r.position:][:count])
	}
	for row := r.position; row < len(r.wide); row += r.stride {
		clear(r.wide[row:][:count])
	}
}

// Planes returns how many planes OpenFrom reads.
func (r *Recurrence) Planes() int {
	if r.narrow != nil {
		return 4
	}
	return 8 * r.words
}

// OpenFrom begins the next Run totals from planes: total i holds the code 8p+b if
// planes[p*stride+i] has bit b set.
func (r *Recurrence) OpenFrom(planes []byte, stride int) {
	r.makeRoom(Run)
	if r.narrow != nil {
		interleave(best, (*[Run]uint32)(r.narrow[r.position:]), planes[:3*stride+Run], stride)
		return
	}
	for word := range r.words {
		totals, rows := r.wide[word*r.stride+r.position:], planes[8*word*stride:]
		for i := 0; i < Run; i += 32 {
			Transpose((*[32]uint64)(totals[i:]), rows[i:], stride)
		}
	}
}

func interleavePortable(dst *[Run]uint32, planes []byte, stride int) {
	a, b, c, d := planes[:Run], planes[stride:][:Run], planes[2*stride:][:Run], planes[3*stride:][:Run]
	for i := range dst {
		dst[i] = uint32(a[i]) | uint32(b[i])<<8 | uint32(c[i])<<16 | uint32(d[i])<<24
	}
}

// makeRoom slides the totals, if need be, to take count more. The vector kernels
// write up to a batch of totals past those.
func (r *Recurrence) makeRoom(count int) {
	if r.position+count+batch <= r.stride && r.position%Lanes == 0 {
		return
	}
	from := r.position - r.history()
	if r.narrow != nil {
		copy(r.narrow, r.narrow[from:r.position])
	}
	for row := range slices.Chunk(r.wide, r.stride) {
		copy(row, row[from:r.position])
	}
	r.position -= from
}

// Skip passes count positions whose codes, from codes[at] on, come from elsewhere.
// Before the first Settle, as many must be skipped as the longest delay.
func (r *Recurrence) Skip(codes []uint16, at, count int) {
	r.share(codes, at, count)
	r.position += count
	r.pushes.current = false
}

// Settle fills in count codes from codes[at] on. It returns how many it did before
// one would have reached the limit, and may then have changed that one too.
func (r *Recurrence) Settle(codes []uint16, at, count int) int {
	return settle(best, r, codes[:at+count], at, count)
}

func settlePortable(r *Recurrence, codes []uint16, at, count int) int {
	for i := range count {
		if i%wideReach == 0 { // no shared term is closer
			r.share(codes, at+i, min(wideReach, count-i))
		}
		code := r.limit
		for word := range r.words {
			if missing := ^r.set(codes, at+i, word); missing != 0 {
				code = 64*word + bits.TrailingZeros64(missing)
				break
			}
		}
		if code >= r.limit {
			return i
		}
		codes[at+i] = uint16(code)
		r.position++
	}
	return count
}

// share completes count totals from the current position on, whose code is codes[at].
func (r *Recurrence) share(codes []uint16, at, count int) {
	for _, l := range r.shared {
		sources, flip := codes[at+int(l.offset):][:count], uint(l.code)
		if r.narrow != nil {
			totals := r.narrow[r.position:][:len(sources)]
			for i, source := range sources {
				totals[i] |= 1 << (uint(source) ^ flip)
			}
			continue
		}
		for i, source := range sources {
			if code := int(uint(source) ^ flip); code < r.limit {
				r.wide[code>>6*r.stride+r.position+i] |= 1 << (code & 63)
			}
		}
	}
}

// set returns a word of the set at the current position, whose code is codes[at].
func (r *Recurrence) set(codes []uint16, at, word int) uint64 {
	set := members(r.direct, codes, at, word) | members(r.near, codes, at, word)
	for _, delay := range r.delays {
		if position := r.position - int(delay); r.narrow != nil {
			set |= uint64(r.narrow[position])
		} else {
			set |= r.wide[word*r.stride+position]
		}
	}
	return set
}

// members returns a word of the set that some terms give to the place of codes[at].
func members(links []link, codes []uint16, at, word int) (set uint64) {
	low := uint64(64 * word)
	for _, l := range links {
		set |= 1 << (uint64(codes[at+int(l.offset)]) ^ l.code ^ low)
	}
	return set
}
