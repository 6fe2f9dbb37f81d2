package kayles

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/proof/saltus"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// PositionValue returns the value of a position: the nim-sum of its parts.
func (s *Sequence) PositionValue(ctx context.Context, p Position) (Nimber, error) {
	position := play.Of(p)
	if err := position.Check(s.rule); err != nil {
		return 0, err
	}
	var largest int64
	for _, part := range position.Parts() {
		largest = max(largest, part.Size)
	}
	if err := s.reach(ctx, largest); err != nil {
		return 0, err
	}
	var sum Nimber
	for _, part := range position.Parts() {
		sum ^= s.partValue(part)
	}
	return sum, nil
}

// Outcome tells who wins a position in normal play, where the last move wins.
func (s *Sequence) Outcome(ctx context.Context, p Position) (Outcome, error) {
	switch value, err := s.PositionValue(ctx, p); {
	case err != nil:
		return 0, err
	case value == 0:
		return Loss, nil
	}
	return Win, nil
}

// WinningMoves yields the moves to a position of value 0, in the order of
// [Game.Moves]. It is lazy, so the first moves in a huge heap come at once. A
// lost position has none. An error ends the sequence.
func (s *Sequence) WinningMoves(ctx context.Context, p Position) iter.Seq2[Move, error] {
	return func(yield func(Move, error) bool) {
		total, err := s.PositionValue(ctx, p)
		if err != nil {
			yield(Move{}, err)
		}
		if total == 0 {
			return
		}
		gameOf(s.rule).moves(p, func(part play.Part) play.Options {
			return s.optionsOfValue(ctx, part, total^s.partValue(part))
		})(yield)
	}
}

// smallestScan is the least heap for which a play.Scan pays.
const smallestScan = 32

// optionsOfValue yields the options of a part that have the target value.
func (s *Sequence) optionsOfValue(ctx context.Context, part play.Part, target Nimber) play.Options {
	search := play.Search{Rule: s.rule, Accept: func(option []int64) bool { return s.sumOf(option) == target }}
	switch p := s.proof; {
	case !p.Proved && part.Size >= smallestScan && s.hasManySplits():
		values := make([]uint32, part.Size+1)
		table.Read(&s.values, values, 0)
		search.Guide = play.NewScan(ctx, values, uint64(target))
	case !p.Proved:
	case p.Saltus == 0:
		search.Preperiod, search.Period = p.Preperiod, p.Period
	default:
		search.Guide = saltus.New(s.rule, &s.values, p.Preperiod, p.Period, p.Saltus).Guide(ctx, uint64(target))
	}
	return search.Options(ctx, part)
}

// hasManySplits reports whether a heap's options are worth a copy of the table:
// there are many times as many of them as there are smaller heaps.
func (s *Sequence) hasManySplits() bool {
	const manyTakes = 64
	parts := s.rule.MaxParts()
	return parts > 2 || parts == 2 && (s.rule.Cycle() > 0 || s.rule.Last() > manyTakes)
}

// partValue returns the value of a part that s has reached.
func (s *Sequence) partValue(part play.Part) Nimber {
	if !part.Ring {
		return s.at(part.Size)
	}
	var values []Nimber
	for option := range part.Options(s.rule) { // a ring's options hold no errors
		values = append(values, s.sumOf(option))
	}
	return Mex(values...)
}

func (s *Sequence) sumOf(heaps []int64) (sum Nimber) {
	for _, heap := range heaps {
		sum ^= s.at(heap)
	}
	return sum
}
