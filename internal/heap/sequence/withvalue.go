package sequence

import (
	"cmp"
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
)

// EachWithValue hands use those of the heaps first to last that have a value, in order,
// until it returns false. Once a period is proved it reads only one more lap.
func (s *Sequence) EachWithValue(ctx context.Context, value uint64, first, last int64, use func(heap int64) bool) error {
	if err := CheckRange(first, last); err != nil {
		return err
	}
	search := valueSearch{value: value, next: first, last: last, use: use, poller: budget.Poller{Context: ctx}}
	err := s.supplier.eachWithValue(ctx, &search)
	return cmp.Or(err, s.stopped(search.err))
}

func (c *computer) eachWithValue(ctx context.Context, search *valueSearch) error {
	repeats := func() bool {
		known := c.Known()
		return known.Complete() && search.next >= known.Proof.Preperiod && search.last-search.next >= known.Proof.Period
	}
	err := search.scan(ctx, c.Sequence, repeats)
	if err == nil && !search.over && search.next <= search.last {
		err = search.byLaps(ctx, c.Sequence)
	}
	return err
}

func (d *stretcher) eachWithValue(ctx context.Context, search *valueSearch) error {
	err := d.base.EachWithValue(ctx, search.value, search.next/d.scale, search.last/d.scale, func(block int64) bool {
		first := block * d.scale
		last := min(first+d.scale-1, search.last)
		for heap := max(first, search.next); heap <= last; heap++ {
			if !search.offer(heap) {
				return false
			}
		}
		return true
	})
	d.refresh(0)
	return d.reword(ctx, err)
}

// A valueSearch is the state of one EachWithValue.
type valueSearch struct {
	value      uint64
	next, last int64 // the heaps still to be searched
	use        func(heap int64) bool

	poller budget.Poller
	over   bool  // whether use wants no more, or
	err    error // the context has ended
}

// offer hands over a heap, and reports whether to go on.
func (v *valueSearch) offer(heap int64) bool {
	v.err = v.poller.After(1)
	v.over = v.err != nil || !v.use(heap)
	return !v.over
}

// scan reads heap after heap, until it is told that that is enough.
func (v *valueSearch) scan(ctx context.Context, s *Sequence, enough func() bool) error {
	return s.Each(ctx, v.next, v.last, func(values []uint64) bool {
		for i, value := range values {
			if value == v.value && !v.offer(v.next+int64(i)) {
				return false
			}
		}
		v.next += int64(len(values))
		return !enough()
	})
}

// byLaps finds the remaining heaps from the lap that begins with the next. If that has
// too many to remember, it reads on instead.
func (v *valueSearch) byLaps(ctx context.Context, s *Sequence) error {
	const bytesEach = 16 // with room for the slice to grow
	p := s.Known().Proof
	var found []int64 // the first heap of the value, for each place in the lap that has one
	heap, fits := v.next, true
	err := s.Each(ctx, v.next, v.next+p.Period-1, func(values []uint64) bool {
		for _, value := range values {
			if laps, ok := lapsToValue(value, v.value, p.Saltus); ok && laps <= uint64((v.last-heap)/p.Period) {
				found = append(found, heap+int64(laps)*p.Period)
			}
			heap++
		}
		fits = int64(len(found)) <= s.Memory()/bytesEach
		return fits
	})
	switch {
	case err != nil:
		return err
	case !fits:
		return v.scan(ctx, s, func() bool { return false })
	}
	slices.Sort(found)
	for shift := int64(0); len(found) > 0 && (shift == 0 || p.Saltus == 0); shift += p.Period {
		for _, heap := range found {
			if heap+shift > v.last || !v.offer(heap+shift) {
				return nil
			}
		}
	}
	return nil
}

// lapsToValue returns after how many laps a value has climbed to the target, if it ever does.
func lapsToValue(value, target, saltus uint64) (laps uint64, ok bool) {
	if saltus == 0 || value > target {
		return 0, value == target
	}
	return (target - value) / saltus, (target-value)%saltus == 0
}
