package sequence

import (
	"context"
	"runtime"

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
)

// A tallier adds heaps to a tally. If it has the threads, it does so while its caller
// computes the next heaps.
type tallier struct {
	done   *tally.Tally // of the heaps that it has finished with
	buffer []uint64

	beside  bool
	coming  *tally.Tally // what the group is working out, or nil
	working crew.Group
}

func newTallier(t *tally.Tally, threads int, bufferSize int64) *tallier {
	// An engine fast enough for this to matter keeps two goroutines going, one with
	// time to spare. A third must not take a core beyond the job's threads.
	beside := threads > 2 || threads == 2 && runtime.GOMAXPROCS(0) == 2
	return &tallier{done: t, buffer: make([]uint64, bufferSize), beside: beside}
}

// add begins on some of the next heaps below end, and returns the heap after those.
func (r *tallier) add(ctx context.Context, k *Known, end int64) (next int64, err error) {
	t := r.wait()
	if k.blocks != nil {
		err := k.blocks.addTo(ctx, t, end, r.buffer)
		return t.Heaps, err
	}
	s, err := k.locate(ctx, t.Heaps)
	if err != nil {
		return 0, err
	}
	count := min(end-t.Heaps, s.count, heapsTalliedAtOnce)
	switch {
	case s.rise > 0 || s.first != t.Heaps && s.count < chunkSize: // laps of a short period are read together
		chunk := r.buffer[:min(int64(len(r.buffer)), end-t.Heaps)]
		if err := k.Read(ctx, chunk, t.Heaps); err != nil {
			return 0, err
		}
		tally.Add(t, chunk)
	case !r.beside || k.Complete() || count < heapsBetweenYields:
		tally.AddRange(t, s.values, s.first, s.first+count)
	default:
		r.start(s, count)
		return t.Heaps + count, nil
	}
	return t.Heaps, nil
}

// start has another goroutine add the first count heaps of a stretch.
func (r *tallier) start(s stretch, count int64) {
	coming := r.done.Clone()
	r.coming = coming
	r.working.Go(func() {
		for first, end := s.first, s.first+count; first < end; first += heapsBetweenYields {
			runtime.Gosched()
			tally.AddRange(coming, s.values, first, min(first+heapsBetweenYields, end))
		}
	})
	runtime.Gosched() // or it would wait for this core, as the helper never rests
}

// wait returns the tally once all heaps begun are in it.
func (r *tallier) wait() *tally.Tally {
	if r.coming != nil {
		r.working.Wait()
		r.done, r.coming = r.coming, nil
	}
	return r.done
}
