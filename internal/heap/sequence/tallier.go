package sequence

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// BenchmarkSummarize in the root package is behind these numbers.
const (
	// heapsTalliedAtOnce take a few milliseconds.
	heapsTalliedAtOnce = 1 << 22
	// A tally that runs beside an engine lets that engine's helper have the core after
	// so many heaps. Fewer are not worth a goroutine.
	heapsBetweenYields = 1 << 15
	// It may fall so many steps behind, whose values are kept meanwhile.
	longestBacklog = 2
)

// A tallier adds heaps to a tally. If it has the threads, it does so while its caller
// computes the next heaps.
type tallier struct {
	done   *tally.Tally // of the heaps that it has finished with
	buffer []uint64

	beside  bool
	coming  *tally.Tally // what the group is working out, or nil
	working crew.Group
	busy    atomic.Bool // whether it is still at it
	backlog []stretch   // the heaps after those, which wait their turn
}

func newTallier(t *tally.Tally, threads int, bufferSize int64) *tallier {
	// An engine fast enough for this to matter keeps two goroutines going, one with
	// time to spare. A third must not take a core beyond the job's threads.
	beside := threads > 2 || threads == 2 && runtime.GOMAXPROCS(0) == 2
	return &tallier{done: t, buffer: make([]uint64, bufferSize), beside: beside}
}

// add begins on some of the heaps from next up to end, and returns the heap after those.
// next is what the last call returned.
func (r *tallier) add(ctx context.Context, k *Known, next, end int64) (int64, error) {
	if k.blocks != nil {
		t := r.wait()
		err := k.blocks.addTo(ctx, t, end, r.buffer)
		return t.Heaps, err
	}
	s, err := k.locate(ctx, next)
	if err != nil {
		return 0, err
	}
	if s.rise > 0 || s.first != next && s.count < chunkSize { // laps of a short period are read together
		chunk := r.buffer[:min(int64(len(r.buffer)), end-next)]
		if err := k.Read(ctx, chunk, next); err != nil {
			return 0, err
		}
		tally.Add(r.wait(), chunk)
		return r.done.Heaps, nil
	}
	s.count = min(end-next, s.count, heapsTalliedAtOnce)
	r.backlog = append(r.backlog, s)
	switch {
	case !r.beside || k.Complete() || r.coming == nil && s.count < heapsBetweenYields:
		r.wait()
	case !r.busy.Load() || len(r.backlog) >= longestBacklog:
		r.start()
	}
	return next + s.count, nil
}

// start has another goroutine work off the backlog.
func (r *tallier) start() {
	r.join()
	coming, stretches := r.done.Clone(), r.backlog
	r.coming, r.backlog = coming, nil
	r.busy.Store(true)
	r.working.Go(func() {
		defer r.busy.Store(false)
		for _, s := range stretches {
			for first, end := s.first, s.first+s.count; first < end; first += heapsBetweenYields {
				runtime.Gosched()
				tally.AddRange(coming, s.values, first, min(first+heapsBetweenYields, end))
			}
		}
	})
	runtime.Gosched() // or it would wait for this core, as the helper never rests
}

// join waits for the other goroutine, if there is one.
func (r *tallier) join() {
	if r.coming != nil {
		r.working.Wait()
		r.done, r.coming = r.coming, nil
	}
}

// wait returns the tally once all heaps begun are in it.
func (r *tallier) wait() *tally.Tally {
	r.join()
	for _, s := range r.backlog {
		tally.AddRange(r.done, s.values, s.first, s.first+s.count)
	}
	r.backlog = nil
	return r.done
}
