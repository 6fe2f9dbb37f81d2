package sequence

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/testkit/slow"
)

// inGap is a heap that a stream of gapped heaps has dropped.
const inGap = 2*table.PageSize + 77

func TestGoroutinesShareAStreamItsDilationAndItsCheckpoint(t *testing.T) {
	ctx, o := t.Context(), options{stored: early, checkpoint: filepath.Join(t.TempDir(), "run")}
	stored, streamed := open(t, "0.106", options{stored: never}), open(t, "0.106", o)
	want, doubled := must(stored.Tally(ctx, gapped)), streamed.Stretched(2)
	var group sync.WaitGroup
	group.Go(func() {
		if got := must(streamed.Tally(ctx, gapped)); got.Digest != want.Digest {
			t.Errorf("the digest is %x, want %x", got.Digest, want.Digest)
		}
	})
	group.Go(func() { must(doubled.Period(ctx, 2*gapped)) })
	for i := range int64(3) {
		group.Go(func() {
			for _, heap := range []int64{5000, inGap, gapped - 200, inGap + i*pieceSize, 17} {
				values := valuesOf(ctx, stored, heap, heap+99)
				if !slices.Equal(valuesOf(ctx, streamed, heap, heap+99), values) || must(doubled.Value(ctx, 2*heap+1)) != values[0] {
					t.Errorf("the values from heap %d differ", heap)
				}
			}
		})
	}
	group.Wait()
	if got := must(open(t, "0.106", o).Tally(ctx, gapped)); got.Digest != want.Digest || !hasGap(streamed) {
		t.Errorf("the saved digest is %x, want %x; there is a gap: %v", got.Digest, want.Digest, hasGap(streamed))
	}
}

// A goroutine that waits for its turn at a chase has seen no proof yet.
func TestAChaseTellsLaterGoroutinesOfItsProof(t *testing.T) {
	ctx, s := t.Context(), open(t, "S(2,8,25,33)", options{})
	chaser := s.supplier.(*computer).chaser
	known := must(s.Reach(ctx, chaser.shortest()))
	first := must(chaser.chase(ctx, known, never))
	for _, length := range []int64{chaser.heaps.Load(), never} {
		if later := must(chaser.chase(ctx, known, length)); known.Proof.Proved || !first.Proved || later != first {
			t.Errorf("the first chase gives %+v, and a later one to %d heaps %+v", first, length, later)
		}
	}
}

func TestComputedHeapsAreReadAfterTheContextHasEnded(t *testing.T) {
	ctx := t.Context()
	ended, cancel := context.WithCancel(ctx)
	cancel()
	stored, streamed := open(t, "0.106", options{stored: never}), open(t, "0.106", options{stored: early})
	for name, s := range map[string]*Sequence{"stored": stored, "streamed": streamed, "dilated": streamed.Stretched(2)} {
		scale := s.Known().sameFor(0)
		must(s.Reach(ctx, scale*gapped))
		// Each kind of read gets a piece of the gap that is not in the cache.
		for _, heap := range []int64{5, scale * (inGap + scale*pieceSize/2), scale * (gapped - 3*pieceSize)} {
			a, b, c := heap, heap+scale*pieceSize, heap+2*scale*pieceSize
			got := []uint64{must(s.Value(ended, a)), valuesOf(ended, s, b, b)[0], must(s.PositionValue(ended, play.Heaps(c)))}
			if want := []uint64{must(s.Value(ctx, a)), must(s.Value(ctx, b)), must(s.Value(ctx, c))}; !slices.Equal(got, want) {
				t.Errorf("%s, from heap %d: got %v, want %v", name, heap, got, want)
			}
		}
		last := s.Known().Len() + scale
		if _, err := Collect(ended, s, last-9, last, func(v uint64) uint64 { return v }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: heaps that are yet to be computed give %v", name, err)
		}
	}
	for _, s := range []*Sequence{stored, streamed, streamed.Stretched(2)} {
		ending, cancel := context.WithCancel(ctx)
		_, err := Collect(ending, s, 0, inGap, func(v uint64) uint64 { cancel(); return v })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("a context that ends during the reading gives %v", err)
		}
	}
}

func TestPartsThatAreThrownAwayLeaveNoMemoryHeld(t *testing.T) {
	ctx, room := t.Context(), func(s *Sequence) int64 { return s.budget.Open().Room() }
	s := New(Computed(slow.Parse(t, "K(2,3)")), budget.Default(), "")
	must(s.Period(ctx, never))
	before := room(s)
	must(s.Certificate(ctx))
	if after := room(s); after != before {
		t.Errorf("a certificate keeps %d bytes", before-after)
	}

	s = open(t, "0.106", options{stored: early})
	known := must(s.Reach(ctx, gapped))
	before = room(s)
	must(known.At(ctx, inGap))
	known.stream.cache.release()
	must(known.At(ctx, inGap+pieceSize))
	if after := room(s); after != before {
		t.Errorf("a released cache keeps %d bytes", before-after)
	}
}
