package sequence

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/proof/dilation"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A stretcher is the supplier of a Sequence whose heap n has the value of heap n/scale of
// another, its base. The base does all the work and holds all the values. The heaps that
// share a heap of the base are a block.
type stretcher struct {
	job
	base  *Sequence
	scale int64
	store *store // of the stretched sequence

	guard  sync.Mutex
	wanted int64 // the greatest length that has been asked for
}

// Dilated returns the sequence of a rule that is the rule of s at a scale.
func (s *Sequence) Dilated(r rule.Rule, scale int64) *Sequence {
	if scale == 1 {
		return s
	}
	j := job{source: Source{rule: r}, budget: s.budget}
	dilated := &Sequence{job: j, saver: s.saver}
	d := &stretcher{job: j, base: s, scale: scale, store: &dilated.store}
	d.refresh(0)
	dilated.supplier = d
	dilated.WinsAndLosses = sync.OnceValue(func() *Sequence { return s.WinsAndLosses().Dilated(r, scale) })
	return dilated
}

// Stretched is Dilated for values that need not be any rule's. It serves only as a side
// of an Equation.
func (s *Sequence) Stretched(scale int64) *Sequence { return s.Dilated(s.Rule(), scale) }

// baseLength returns how many heaps of the base give the first length heaps.
func (d *stretcher) baseLength(length int64) int64 { return (length + d.scale - 1) / d.scale }

// ownLength returns how many heaps count as known when the base has so many: those of
// the last block only as far as they were wanted, so that a limit is kept to the heap.
func (d *stretcher) ownLength(baseLength, wanted int64) int64 {
	if baseLength == 0 {
		return 0
	}
	return min(max(wanted, timesOrMax(baseLength-1, d.scale)+1), timesOrMax(baseLength, d.scale))
}

// timesOrMax returns n*scale, or the number of all heaps if that is less.
func timesOrMax(n, scale int64) int64 {
	if n > rule.MaxHeap/scale {
		return rule.MaxHeap + 1
	}
	return n * scale
}

// stretchResult returns what a search on the base shows. A pattern that would pass the
// largest heap is dropped.
func (d *stretcher) stretchResult(r period.Result) period.Result {
	const room = 8 // for the sums of an Equation
	if max(r.Preperiod+r.Period, r.Needs) > rule.MaxHeap/room/d.scale {
		return period.Result{}
	}
	r.Pattern, r.Needs = dilation.Law{Scale: d.scale}.Stretch(r.Pattern), d.ownLength(r.Needs, 0)
	return r
}

// refresh publishes what the base knows by now, and returns the length that is wanted.
func (d *stretcher) refresh(length int64) (wanted int64) {
	d.guard.Lock()
	defer d.guard.Unlock()
	d.wanted = max(d.wanted, length)
	base := d.base.Known()
	known := Known{Proof: d.stretchResult(base.Proof), rule: d.Rule(), blocks: &blocks{base, d.scale, d.ownLength(base.Len(), d.wanted)}}
	if base.Complete() && !known.Proof.Proved {
		known.blocks.length = max(known.blocks.length, d.wanted)
	}
	d.store.publish(known)
	return d.wanted
}

func (d *stretcher) step(ctx context.Context, length int64) error {
	err := d.base.supplier.step(ctx, d.baseLength(length))
	d.refresh(length)
	return d.reword(ctx, err)
}

func (d *stretcher) mayGrowTo(length int64) bool {
	return d.base.supplier.mayGrowTo(d.baseLength(length))
}

func (d *stretcher) admit(ctx context.Context, heap int64) error {
	err := d.base.Admit(ctx, heap/d.scale)
	d.refresh(0)
	return d.reword(ctx, err)
}

// period passes the length only for a proof that is not to be had within it.
func (d *stretcher) period(ctx context.Context, length int64) (Finding, error) {
	found, err := d.periodWithin(ctx, length)
	if err != nil || found.Proved || !d.mayPass(length) {
		return found, err
	}
	return d.periodWithin(ctx, timesOrMax(trialHeaps, d.scale))
}

func (d *stretcher) periodWithin(ctx context.Context, length int64) (Finding, error) {
	found, err := d.base.Period(ctx, d.baseLength(length))
	wanted := d.refresh(length)
	return Finding{d.stretchResult(found.Result), d.ownLength(found.Heaps, wanted)}, d.reword(ctx, err)
}

// counts takes each block in full, less what the range cuts off the first and the last.
func (d *stretcher) counts(ctx context.Context, first, last int64) ([]int64, error) {
	counts, err := d.base.Counts(ctx, first/d.scale, last/d.scale)
	d.refresh(last + 1)
	if err != nil {
		return nil, d.reword(ctx, err)
	}
	for value := range counts {
		counts[value] *= d.scale
	}
	for _, end := range []struct{ heap, cut int64 }{{first, first % d.scale}, {last, d.scale - 1 - last%d.scale}} {
		value, err := d.base.Value(ctx, end.heap/d.scale)
		if err != nil {
			return nil, d.reword(ctx, err)
		}
		counts[value] -= end.cut
	}
	return counts, nil
}

// reword makes an error of the base speak of the rule that was asked about.
func (d *stretcher) reword(ctx context.Context, err error) error {
	isLimit := errors.Is(err, fault.ErrLimit)
	switch cause := budget.Stopped(ctx); {
	case d.Rule() == d.base.Rule():
		return err
	case isLimit:
		return fmt.Errorf("%s is %s at scale %d, where %w", d.ruleText(), d.base.ruleText(), d.scale, err)
	case cause != nil && errors.Is(err, cause):
		return d.stoppedAfter(d.store.latest.Load().Len(), cause)
	}
	return err
}

// blocks is what is Known of a stretched sequence.
type blocks struct {
	base   *Known
	scale  int64
	length int64
}

// read is Known.Read. It reads the base's values into dst, and spreads them out from the end.
func (b *blocks) read(ctx context.Context, dst []uint64, first int64) error {
	if len(dst) == 0 {
		return nil
	}
	end, firstBlock := first+int64(len(dst)), first/b.scale
	values := dst[:(end-1)/b.scale-firstBlock+1]
	if err := b.base.Read(ctx, values, firstBlock); err != nil {
		return err
	}
	for i := len(values) - 1; i >= 0; i-- {
		value, start := values[i], max((firstBlock+int64(i))*b.scale, first)
		for block := dst[start-first : end-first]; len(block) > 0; block = block[1:] {
			block[0] = value
		}
		end = start
	}
	return nil
}

// sameFor returns for how many heaps from the given one on the value is sure to stay the same.
func (k *Known) sameFor(heap int64) int64 {
	b := k.blocks
	if b == nil {
		return 1
	}
	return timesOrMax(b.base.sameFor(heap/b.scale), b.scale) - heap%b.scale
}

// unstretched returns what is known of the sequence that holds the values.
func (k *Known) unstretched() *Known {
	for k.blocks != nil {
		k = k.blocks.base
	}
	return k
}
