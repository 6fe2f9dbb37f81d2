package checker

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// So many heaps pass between looks at the context, and between reports. Neither then
// shows in BenchmarkVerify.
const pollEvery, reportEvery = 64, 4096

// Options say which checks to make, and what they may use. The zero Options make them all.
type Options struct {
	// Shard I of Shards N, counted from 1, leaves to the other shards all but one Nth
	// of the heaps between the windows. The claim is proved only if all N succeed.
	Shard, Shards int
	Threads       int                     // the default is all cores
	Memory        int64                   // in bytes, roughly; the default is 2 GiB
	Progress      func(done, total int64) // in heaps; called often, but never twice at once
}

// Verify reads a certificate, and returns its claim if every check succeeds. Otherwise it
// returns the first fault that it meets, or the error of the reader or the context.
func Verify(ctx context.Context, file io.Reader, options Options) (Claim, error) {
	if options.Shard == 0 && options.Shards == 0 {
		options.Shard, options.Shards = 1, 1
	}
	if file == nil || options.Shard < 1 || options.Shard > options.Shards {
		return Claim{}, fmt.Errorf("a check needs a file, and a shard from 1 to N: got shard %d of %d", options.Shard, options.Shards)
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return Claim{}, err
	}
	p, err := newProof(text, options)
	claim := p.Claim
	if err == nil && p.theorem == dilation {
		dilated := p
		if p, err = newProof(dilated.base, options); err == nil {
			err = dilated.checkDilation(ctx, p)
		}
	}
	if err == nil {
		err = p.check(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Claim{}, err
	}
	return claim, nil
}

func newProof(text []byte, options Options) (p *proof, err error) {
	p = &proof{Options: options}
	if p.certificate, err = readCertificate(text); err == nil {
		p.rule, err = parseRule(p.Rule)
	}
	return p, err
}

// check makes the cheap checks first: the form, the head, the claim, and then the stretches.
func (p *proof) check(ctx context.Context) error {
	if err := p.chooseTheorem(); err != nil {
		return err
	}
	// Numbers that are a little off are tried all the same, to say what is wrong with them.
	miscounted := refusef("with this preperiod and period the theorem reads %d heaps, and not the %d stated", p.needed, p.heaps)
	if max(p.needed-p.heaps, p.heaps-p.needed) > min(3*p.heaps+1024, maxLeeway) {
		return miscounted
	}
	threadBytes := 4*p.headLength + 24*p.width + 1<<20
	if p.mask != 0 {
		threadBytes += 8 * min(p.headLength, maxHead) * int64(len(p.splits)) // for the moves
	}
	if err := cmp.Or(p.checkAids(), p.afford(threadBytes)); err != nil {
		return err
	}
	var head window
	var err error
	if p.mask != 0 {
		head, err = p.extend(ctx, head, p.headLength, p.headLength, p.byLearning())
	} else if p.width == 0 {
		head, err = p.extend(ctx, head, p.headLength, p.headLength, p.byDefinition())
	}
	p.windows = slices.Insert(p.windows, 0, head)
	if err == nil {
		err = p.checkClaim(ctx)
	}
	if err == nil && p.needed != p.heaps {
		err = miscounted
	}
	if err != nil || p.width == 0 { // without a W, the head was all the heaps
		return err
	}
	cores := int64(cmp.Or(max(p.Threads, 0), runtime.GOMAXPROCS(0)))
	return p.checkStretches(ctx, min(cores, max(p.memory()/threadBytes-1, 1)))
}

func (p *proof) memory() int64 { return min(cmp.Or(max(p.Memory, 0), 2<<30), math.MaxInt/2) }

func (p *proof) afford(bytes int64) error {
	if bytes > p.memory() || p.headLength > maxHead {
		return fmt.Errorf("%w: it needs more than the %d MiB allowed, or a table of over 2^28 heaps", ErrLimit, p.memory()>>20)
	}
	return nil
}

// checkStretches checks all that the windows were trusted for, a stretch to a thread.
func (p *proof) checkStretches(ctx context.Context, threads int64) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(threads, int64(len(p.windows))) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < len(p.windows) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				if err := p.checkStretch(ctx, i); err != nil {
					fail(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// checkStretch confirms the shard's part of stretch i, which runs from W heaps into
// window i to W heaps into the next. The shard with its last heap compares that window.
func (p *proof) checkStretch(ctx context.Context, i int) error {
	from, next := p.windows[i], window{first: p.heaps - p.width}
	if i+1 < len(p.windows) {
		next = p.windows[i+1]
	}
	low := max(from.first+p.width, p.share()*int64(p.Shard-1))
	high := min(next.first+p.width, p.share()*int64(p.Shard))
	if low >= high {
		return nil
	}
	got, err := p.extend(ctx, from, high, p.width, p.resume(from, low))
	if err == nil && high == next.first+p.width && !slices.Equal(got.values[next.first-got.first:][:len(next.values)], next.values) {
		return refusef("the window at heap %d does not follow from heap %d", next.first, from.first)
	}
	return err
}

// share returns how many heaps each shard confirms.
func (p *proof) share() int64 { return p.heaps/int64(p.Shards) + 1 }

// values returns count values from heap first on. Past the head they are guesses
// from the nearest window, and true once all stretches are checked.
func (p *proof) values(ctx context.Context, first, count int64) ([]uint32, error) {
	var w window
	for i := 0; i < len(p.windows) && p.windows[i].first <= first; i++ {
		if p.windows[i].end() >= w.end() {
			w = p.windows[i]
		}
	}
	if w.end() < first+count {
		var err error
		if w, err = p.extend(ctx, w, first+count, max(count, p.width), p.resume(w, math.MaxInt64)); err != nil {
			return nil, err
		}
	}
	return w.values[first-w.first:][:count], nil
}

// extend returns a window carried on to heap end, and holding at least the last keep values.
func (p *proof) extend(ctx context.Context, w window, end, keep int64, next method) (window, error) {
	for w.values = slices.Clip(w.values); w.end() < end; {
		if len(w.values) == cap(w.values) {
			kept := w.values[max(int64(len(w.values))-keep, 0):]
			w = window{w.end() - int64(len(kept)), append(make([]uint32, 0, min(2*keep+1<<16, end-w.first)), kept...)}
		}
		value, err := next(w.end(), w.values)
		w.values = append(w.values, value)
		if err == nil && w.end()%pollEvery == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return w, err
		}
		if w.end()%reportEvery == 0 {
			p.report()
		}
	}
	return w, nil
}

func (p *proof) report() {
	done := p.done.Add(reportEvery)
	if p.Progress != nil && p.reporting.TryLock() {
		p.Progress(done, max(done, p.headLength+min(p.width, 1)*p.share()))
		p.reporting.Unlock()
	}
}
