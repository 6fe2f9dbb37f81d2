package hunt

import "github.com/kayles-go/kayles/internal/kernel"

// Tuned with BenchmarkEngines.
const (
	depthSteps = 8 // the depth changes by one part in so many at a time

	// The work that values in doubt make falls faster than the depth grows. The sum of the
	// two is least when sifting costs about this many times as much as that work.
	bestBalance = 2.5
)

// A tuner fits the depth of sifting to the game. More sifting leaves fewer values in doubt
// for the hunts. It counts work and reads no clock, so a run can be repeated.
type tuner struct {
	depth int // a multiple of kernel.PairStep
}

func newTuner(p Plan) tuner {
	sifted := usualSifted
	if p.masked {
		sifted = usualSiftedMasked
	}
	return tuner{depth: roundUp(sifted/sectors, kernel.PairStep)}
}

// An effort counts the work of a hunter.
type effort struct {
	sought int64 // splits
	found  int64 // values
	sifted int64 // splits, for values past the horizon
}

// adjust moves the depth a step, by what the hunts cost for the heaps of the last layout.
func (t *tuner) adjust(e *Engine, heaps int) {
	var sifting, doubts float64
	for _, w := range e.workers {
		sifting += float64(w.effort.sifted) * cycles.sift
		doubts += float64(w.effort.sought)*cycles.seek + float64(w.effort.found)*cycles.find
		w.effort = effort{}
	}
	sifted, hunted := float64(heaps)*float64(sizeOf(e.layout.sifted)), float64(heaps)*float64(sizeOf(e.layout.hunted))
	marked := float64(heaps) * float64(len(e.layout.marked))
	sifting += sifted*float64(e.layout.pages())*cycles.sift + marked*cycles.mark
	if !e.plan.masked {
		// Each split is read at least once in any case, to exclude the heap's own value.
		once := float64(len(e.workers[0].groups)) * cycles.seek
		sifting, doubts = sifting-(sifted+marked)*once, doubts-hunted*once
	}

	step := roundUp(t.depth/depthSteps+1, kernel.PairStep)
	if hunted > 0 && bestBalance*doubts > sifting {
		t.depth += step
	} else {
		t.depth = max(t.depth-step, 0)
	}
}
