package sequence

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/proof/saltus"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// PositionValue returns the nim-sum of a position's parts.
func (s *Sequence) PositionValue(ctx context.Context, p play.Position) (uint64, error) {
	if err := p.Check(s.Rule()); err != nil {
		return 0, err
	}
	var largest int64
	for _, part := range p.Parts() {
		if !part.LostByMirroring(s.Rule()) {
			largest = max(largest, part.Size)
		}
	}
	known, err := s.Reach(ctx, largest)
	if err != nil {
		return 0, err
	}
	r := reader{Known: known, ctx: forReading(ctx)}
	var sum uint64
	for _, part := range p.Parts() {
		if part.Size <= largest { // a larger one is a ring that is lost by mirroring
			sum ^= r.partValue(part)
		}
	}
	return sum, s.stopped(r.err)
}

// MovesTo yields the moves that give a position a value, lazily and in the order of
// play.Moves. An error ends the sequence.
func (s *Sequence) MovesTo(ctx context.Context, p play.Position, value uint64) iter.Seq2[play.Move, error] {
	return func(yield func(play.Move, error) bool) {
		total, err := s.PositionValue(ctx, p)
		if err != nil {
			yield(play.Move{}, err)
			return
		}
		if total == value { // no option has the position's own value
			return
		}
		play.Moves(s.Rule(), p, func(part play.Part) play.Options {
			known, err := s.Reach(ctx, part.Size) // the value of a ring may have needed none
			if err != nil {
				return func(yield func([]int64, error) bool) { yield(nil, err) }
			}
			r := reader{Known: known, ctx: ctx}
			return r.optionsOfValue(part, total^value^r.partValue(part))
		})(yield)
	}
}

// A reader reads many values of covered heaps, and keeps its first error.
type reader struct {
	*Known
	ctx context.Context
	err error
}

func (r *reader) sumOf(heaps ...int64) (sum uint64) {
	for _, heap := range heaps {
		if r.err == nil {
			var value uint64
			value, r.err = r.At(r.ctx, heap)
			sum ^= value
		}
	}
	return sum
}

func (r *reader) partValue(part play.Part) uint64 {
	if !part.Ring {
		return r.sumOf(part.Size)
	}
	seen := make([]bool, min(int64(r.rule.Last()), part.Size)+2) // a ring has an option a take at most
	for option := range part.Options(r.rule) {                   // and they hold no errors
		if value := r.sumOf(option...); value < uint64(len(seen)) {
			seen[value] = true
		}
	}
	return uint64(slices.Index(seen, false))
}

// optionsOfValue yields the options of a part that have the target value.
func (r *reader) optionsOfValue(part play.Part, target uint64) play.Options {
	return func(yield func([]int64, error) bool) {
		climbs := r.Proof.Proved && r.Proof.Saltus > 0
		if r.err == nil && !climbs && bits.Len64(target) > bits.Len64(r.Max()) { // no nim-sum is that large
			return
		}
		search := r.searchFor(part, target)
		search.Accept = func(option []int64) bool { return r.sumOf(option...) == target || r.err != nil }
		for option, err := range search.Options(r.ctx, part) {
			if r.err != nil {
				break
			}
			if !yield(option, err) {
				return
			}
		}
		if r.err != nil {
			yield(nil, r.err)
		}
	}
}

// A play.Scan copies the table. That pays from this heap on, if it has many times as
// many options as there are smaller heaps.
const (
	smallestScan = 32
	manyTakes    = 64
)

// searchFor returns the search that skips the most options of other values.
func (r *reader) searchFor(part play.Part, target uint64) play.Search {
	if b := r.blocks; b != nil {
		base := reader{Known: b.base, ctx: r.ctx}
		part.Size /= b.scale
		return base.searchFor(part, target).Stretched(r.rule, b.scale)
	}
	search, parts := play.Search{Rule: r.rule}, r.rule.MaxParts()
	hasManySplits := parts > 2 || parts == 2 && (r.rule.Cycle() > 0 || r.rule.Last() > manyTakes)
	switch p := r.Proof; {
	case p.Proved && p.Saltus > 0:
		search.Guide = saltus.New(r.rule, r.stored, p.Preperiod, p.Period, p.Saltus).Guide(r.ctx, target)
	case p.Proved:
		search.Preperiod, search.Period = p.Preperiod, p.Period
	case hasManySplits && part.Size >= smallestScan && part.Size < r.stored.Len():
		values := make([]uint32, part.Size+1)
		table.Read(r.stored, values, 0)
		search.Guide = play.NewScan(r.ctx, values, target)
	}
	// Only a split with a rare part has a common value.
	if s := r.stream; s != nil && s.vouchesFor(part.Size, r.Proof) && !s.space.mask.Rare(part.Size, uint16(target)) {
		search.LargestSmall = max(s.space.lastRare, 1)
	}
	return search
}
