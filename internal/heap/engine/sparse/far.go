package sparse

import (
	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/kernel"
)

const (
	// farFrom is the least distance at which a term can be applied a block ahead.
	farFrom = 2 * blockSize
	// leastShare is the least work, in terms times planes, worth handing to another core.
	leastShare = 600
)

// farTiers applies the far terms to the next block on other cores, while the
// caller settles this one.
type farTiers struct {
	all    tier // every far term; compiled only if there are no shares
	shares []share
	crew   *crew.Crew

	block   int64   // the first total of the block that the shares hold or work on
	ready   bool    // whether they do
	lastUse []int64 // the window's, as it was when they began
	job     *crew.Job
	merge   []kernel.Step
}

// A share is some of the far terms, with target planes of its own.
type share struct {
	tier
	targets []byte
}

func (f *farTiers) compile(w *window, targets int, workers *crew.Crew) {
	f.crew, f.ready = workers, false
	f.all.width = 256
	count := min(len(f.all.terms)*w.planeCount()/leastShare, 4*workers.Size())
	if workers.Size() == 1 || count < 2 {
		f.shares = nil
		f.all.compile(w, targets)
		return
	}
	f.shares = resize(f.shares, count)
	for i := range f.shares {
		s, terms := &f.shares[i], f.all.terms
		s.width, s.terms = f.all.width, terms[i*len(terms)/count:(i+1)*len(terms)/count]
		s.compile(w, targets)
		s.targets = resize(s.targets, targets*blockSize)
	}
	f.merge = f.merge[:0]
	for at := 0; at < targets*blockSize; at += f.all.width {
		f.merge = append(f.merge, kernel.Step{Source: int64(at), Target: int32(at), End: 1})
	}
}

// collect ORs into targets the far splits of the block that begins at first. With
// ahead, it then sets the crew to work on the block after.
func (f *farTiers) collect(targets []byte, w *window, first int64, ahead bool) {
	if f.shares == nil {
		f.all.apply(targets, w, w.lastUse, first, blockSize)
		return
	}
	if !f.ready || f.block != first {
		f.start(w, first)
	}
	f.wait()
	for i := range f.shares {
		kernel.Gather(targets, f.shares[i].targets, 0, f.merge, []int32{0}, f.all.width)
	}
	if ahead {
		f.start(w, first+blockSize)
	}
}

func (f *farTiers) start(w *window, first int64) {
	f.block, f.ready, f.lastUse = first, true, append(f.lastUse[:0], w.lastUse...)
	f.job = f.crew.Start(len(f.shares), func(i int) {
		s := &f.shares[i]
		clear(s.targets)
		s.apply(s.targets, w, f.lastUse, first, blockSize)
	})
}

// wait returns once no other core reads the window.
func (f *farTiers) wait() {
	if f.job != nil {
		f.job.Wait()
		f.job = nil
	}
}
