package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/heap/tally"
)

// Tally sums up the heaps 0 to last. After an error it covers those that were done. If
// there is a checkpoint, the tally carries on from it and is kept in it.
func (s *Sequence) Tally(ctx context.Context, last int64) (*tally.Tally, error) {
	t := tally.New()
	if err := CheckRange(0, last); err != nil {
		return t, err
	}
	saved, err := s.saver.open(ctx)
	if err != nil {
		return t, err
	}
	if saved.Tally != nil && saved.Tally.Heaps <= last+1 { // one that has gone further is of no use
		t = saved.Tally.Clone()
	}
	if t.Heaps > last {
		return t, nil
	}
	err = s.growUntil(ctx, t.Heaps, (*Known).Complete)
	if err == nil {
		r := newTallier(t, s.budget.Threads, min(last+1, chunkSize))
		err = s.follow(ctx, t.Heaps, last, func(k *Known, first, end int64) (int64, error) {
			next, err := r.add(ctx, k, first, end)
			if err != nil {
				return 0, err
			}
			return next, s.saver.observe(k, r.done)
		})
		t = r.wait()
	}
	return t, s.saver.finish(s.Known(), t, err)
}

// addTo adds some of the next heaps below end to a tally, a block at a time.
func (b *blocks) addTo(ctx context.Context, t *tally.Tally, end int64, buffer []uint64) error {
	first := t.Heaps / b.scale
	values := buffer[:min(int64(len(buffer)), (end-1)/b.scale-first+1)]
	if err := b.base.Read(ctx, values, first); err != nil {
		return err
	}
	for _, value := range values {
		tally.AddRun(t, value, min(b.scale-t.Heaps%b.scale, end-t.Heaps))
	}
	return nil
}
