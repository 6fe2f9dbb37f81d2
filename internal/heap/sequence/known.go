package sequence

import (
	"context"
	"math"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// Known is what a Sequence had computed and proved at one moment. It is immutable.
// Reading it fails only if the context ends while streamed values are computed again.
type Known struct {
	// Proof is the result of the latest look for a period. An unproved pattern in it
	// may have been broken by the heaps since.
	Proof period.Result

	rule   rule.Rule
	stored *table.Table // the first values
	stream *stream      // the later ones, or nil
	blocks *blocks      // if not nil, the values are another sequence's, and those two are nil
}

// Len returns how many values have been computed: those of heaps 0 to Len()-1.
func (k *Known) Len() int64 {
	if k.blocks != nil {
		return k.blocks.length
	}
	if k.stream == nil {
		return k.stored.Len()
	}
	return max(k.stored.Len(), k.stream.values.Len())
}

// Max returns the largest value computed.
func (k *Known) Max() uint64 {
	k = k.unstretched()
	if k.stream == nil {
		return uint64(k.stored.Max())
	}
	return uint64(max(k.stored.Max(), k.stream.values.Max()))
}

// Complete reports whether every heap has a known value.
func (k *Known) Complete() bool {
	if k.blocks != nil {
		return k.Proof.Proved && k.blocks.base.Complete()
	}
	return k.Proof.Proved && k.Proof.Preperiod+k.Proof.Period <= k.Len()
}

// Covers reports whether every heap up to the given one has a known value.
func (k *Known) Covers(heap int64) bool { return heap < k.Len() || k.Complete() }

// checkOverflow refuses a covered heap whose value a saltus takes past 64 bits.
func (k *Known) checkOverflow(heap int64) error {
	if b := k.blocks; b != nil {
		return b.base.checkOverflow(heap / b.scale)
	}
	if p := k.Proof; heap >= k.Len() && p.Saltus > 0 {
		if laps := uint64((heap - p.Preperiod) / p.Period); laps > (math.MaxUint64-k.Max())/p.Saltus {
			return fault.Limitf("the value of heap %d of %s does not fit in 64 bits", heap, quoteRule(k.rule))
		}
	}
	return nil
}

// At returns the value of a covered heap.
func (k *Known) At(ctx context.Context, heap int64) (uint64, error) {
	if b := k.blocks; b != nil {
		return b.base.At(ctx, heap/b.scale)
	}
	if heap < k.stored.Len() {
		return uint64(k.stored.At(heap)), nil
	}
	s, err := k.locate(ctx, heap)
	if err != nil {
		return 0, err
	}
	return uint64(s.values.At(s.first)) + s.rise, nil
}

// Read fills dst with the values from heap first on, all of which are covered.
func (k *Known) Read(ctx context.Context, dst []uint64, first int64) error {
	if k.blocks != nil {
		return k.blocks.read(ctx, dst, first)
	}
	if err := k.checkOverflow(first + int64(len(dst)) - 1); err != nil {
		return err
	}
	p := k.Proof
	for i := int64(0); i < int64(len(dst)); {
		if p.Proved && i >= p.Period && first+i-p.Period >= p.Preperiod { // dst holds a whole lap
			for ; i < int64(len(dst)); i++ {
				dst[i] = dst[i-p.Period] + p.Saltus
			}
			return nil
		}
		s, err := k.locate(ctx, first+i)
		if err != nil {
			return err
		}
		piece := dst[i:min(int64(len(dst)), i+s.count)]
		table.Read(s.values, piece, s.first)
		for j := 0; s.rise > 0 && j < len(piece); j++ {
			piece[j] += s.rise
		}
		i += int64(len(piece))
	}
	return nil
}

// A stretch says where the values of some heaps in a row are: count of them stand in
// a table from first on, each too low by rise.
type stretch struct {
	values       *table.Table
	first, count int64
	rise         uint64
}

// locate returns the stretch that begins at a covered heap.
func (k *Known) locate(ctx context.Context, heap int64) (s stretch, err error) {
	var laps int64
	if p := k.Proof; heap >= k.Len() {
		laps = (heap - p.Preperiod) / p.Period
		heap -= laps * p.Period
	}
	if heap < k.stored.Len() {
		s = stretch{values: k.stored, first: heap, count: k.stored.Len() - heap}
	} else {
		s, err = k.stream.locate(ctx, heap)
	}
	s.rise = uint64(laps) * k.Proof.Saltus
	return s, err
}
