package certificate

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/notation"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
)

// A Proof is a least pattern of a rule, and the grounds on which it was proved.
type Proof struct {
	Rule              rule.Rule
	Preperiod, Period int64
	Saltus            uint64
	Theorem           string
	Heaps             int64 // how many the theorem read

	// The window theorem's hypothesis.
	Mask      sparsity.Mask
	RareHeaps []int64 // in increasing order
	Reach     int64

	// Read fills dst with the values from heap first on. It is asked in increasing
	// order of first, for heaps that the proof read.
	Read func(ctx context.Context, dst []uint32, first int64) error
}

// New returns the certificate of a proof, or ErrUnsupported if its theorem has none.
func New(ctx context.Context, p Proof) (*Certificate, error) {
	c := &Certificate{
		Version: version, Rule: notation.FormatRule(p.Rule), Preperiod: p.Preperiod, Period: p.Period,
		Saltus: p.Saltus, Theorem: p.Theorem, Heaps: p.Heaps,
	}
	start, last := max(p.Preperiod, 1), int64(p.Rule.Last())
	var err error
	switch p.Theorem {
	case noSplits:
		c.Heaps = start + p.Period + max(last, 1)
		c.Windows, err = cutWindows(ctx, p, 0, max(last, 1))
	case windowTheorem:
		if !p.Rule.IsOctal() {
			return nil, fault.Unsupportedf("there is no certificate for a proof by the window theorem in a game of unequal splits")
		}
		c.Mask, c.Parity, c.RareHeaps, c.Reach = p.Mask.Bits, p.Mask.Parity, p.RareHeaps, p.Reach
		c.Heaps = start + p.Period + p.Reach + last
		lastRare := int64(0)
		if len(p.RareHeaps) > 0 {
			lastRare = p.RareHeaps[len(p.RareHeaps)-1]
		}
		c.Windows, err = cutWindows(ctx, p, lastRare, max(lastRare+last, 1))
	case guySmith:
		err = c.addMask(ctx, p)
	case farOptions:
		c.Heaps = max(p.Heaps, start+2*p.Period) // a whole period is needed to show that it is the least
	case unequalSplits, recurringDigits:
	default:
		return nil, fault.Unsupportedf("there is no certificate for a proof by the theorem %q, which no short checker can follow", p.Theorem)
	}
	return c, err
}

// Dilated returns the certificate of a rule that is c's at some scale, and has the
// given least preperiod and period.
func (c *Certificate) Dilated(r rule.Rule, scale, preperiod, period int64) *Certificate {
	return &Certificate{
		Version: version, Rule: notation.FormatRule(r), Preperiod: preperiod, Period: period,
		Saltus: c.Saltus, Theorem: dilation, Scale: scale, Base: c,
	}
}

const (
	// fewestHeapsToMask is about where the definition begins to take the checker a
	// tenth of a second (BenchmarkVerify in package checker).
	fewestHeapsToMask = 1 << 14
	// maskGain is how many times fewer options a mask must leave to be worth its list.
	maskGain = 16
)

// addMask gives a Guy-Smith certificate the mask that shortens its check, if one does.
func (c *Certificate) addMask(ctx context.Context, p Proof) error {
	if p.Heaps < fewestHeapsToMask || !p.Rule.IsOctal() || !sparsity.Applies(p.Rule) {
		return nil
	}
	census, narrow := make(sparsity.Census, 2<<16), true
	err := eachValue(ctx, p, func(heap int64, value uint32) {
		narrow = narrow && value < 1<<16
		census[2*int64(uint16(value))+heap%2]++
	})
	if err != nil || !narrow {
		return err
	}
	mask, rare := census.BestMask(p.Rule)
	if (rare+1)*int64(p.Rule.CountTakes(rule.TwoHeaps))*maskGain > p.Heaps {
		return nil
	}
	c.Mask, c.Parity = mask.Bits, mask.Parity
	return eachValue(ctx, p, func(heap int64, value uint32) {
		if mask.Rare(heap, uint16(value)) {
			c.RareHeaps = append(c.RareHeaps, heap)
		}
	})
}

// eachValue visits the heaps of a proof from 1 on.
func eachValue(ctx context.Context, p Proof, visit func(heap int64, value uint32)) error {
	buffer := make([]uint32, 1<<14)
	for first := int64(1); first < p.Heaps; first += int64(len(buffer)) {
		buffer = buffer[:min(int64(len(buffer)), p.Heaps-first)]
		if err := budget.Stopped(ctx); err != nil {
			return err
		}
		if err := p.Read(ctx, buffer, first); err != nil {
			return err
		}
		for i, value := range buffer {
			visit(first+int64(i), value)
		}
	}
	return nil
}
