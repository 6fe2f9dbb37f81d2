package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/heap/tally"
)

// heapsTalliedAtOnce take a few milliseconds.
const heapsTalliedAtOnce = 1 << 22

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
		buffer := make([]uint64, min(last+1, chunkSize))
		err = s.follow(ctx, t.Heaps, last, func(k *Known, _, end int64) (int64, error) {
			if err := k.addTo(ctx, t, end, buffer); err != nil {
				return 0, err
			}
			return t.Heaps, s.saver.observe(k, t)
		})
	}
	return t, s.saver.finish(s.Known(), t, err)
}

// addTo adds some of the next heaps below end to a tally.
func (k *Known) addTo(ctx context.Context, t *tally.Tally, end int64, buffer []uint64) error {
	if k.blocks != nil {
		return k.blocks.addTo(ctx, t, end, buffer)
	}
	s, err := k.locate(ctx, t.Heaps)
	if err != nil {
		return err
	}
	if s.first == t.Heaps || s.rise == 0 && s.count >= chunkSize {
		tally.AddRange(t, s.values, s.first, s.first+min(end-t.Heaps, s.count, heapsTalliedAtOnce))
		return nil
	}
	chunk := buffer[:min(int64(len(buffer)), end-t.Heaps)]
	if err := k.Read(ctx, chunk, t.Heaps); err != nil {
		return err
	}
	tally.Add(t, chunk)
	return nil
}

// addTo is Known.addTo, a block at a time.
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
