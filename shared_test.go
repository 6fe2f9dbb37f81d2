package kayles_test

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/kayles-go/kayles"
)

// These tests are meant for -race, under which CI runs them.

func TestGoroutinesShareASequence(t *testing.T) {
	type answers struct {
		values   []kayles.Nimber
		outcomes []kayles.Outcome
		counts   []int64
		move     kayles.Move
		digest   kayles.Digest
	}
	ask := func(seq *kayles.Sequence, last int64) (a answers) {
		ctx, errs := t.Context(), make([]error, 6)
		var summary kayles.Summary
		a.values, errs[0] = seq.Values(ctx, last/2, last)
		_, errs[1] = seq.Period(ctx, last)
		a.outcomes, errs[2] = seq.Outcomes(ctx, 0, last)
		a.counts, errs[3] = seq.Counts(ctx, 0, last)
		a.move, _, errs[4] = kayles.BestMove(ctx, seq, kayles.Heaps(last, 5))
		summary, errs[5] = seq.Summary(ctx, last)
		if err := errors.Join(errs...); err != nil {
			t.Error(err)
		}
		a.digest = summary.Digest
		return a
	}
	for _, code := range []string{"0.77", "0.6", "0.3F", "S(squares)", "S(2,8,25,33)"} {
		shared := sequenceOf(code)
		var group sync.WaitGroup
		for i := range int64(6) {
			group.Go(func() {
				if last := 50 + 300*i; !reflect.DeepEqual(ask(shared, last), ask(sequenceOf(code), last)) {
					t.Errorf("%s to heap %d: a shared sequence gives other answers", code, last)
				}
			})
		}
		group.Wait()
	}
}

func TestReadsDoNotWaitForGrowth(t *testing.T) {
	stuck, release := make(chan struct{}), make(chan struct{})
	game, _ := kayles.Define("stalls at 1000", func(heap int64) [][]int64 {
		if heap == 1000 {
			close(stuck)
			<-release
		}
		return [][]int64{{heap - 1}}
	})
	ctx, seq := t.Context(), kayles.NewSequence(game)
	if _, err := seq.Value(ctx, 500); err != nil {
		t.Fatal(err)
	}
	var grower sync.WaitGroup
	grower.Go(func() {
		if value, err := seq.Value(ctx, 1001); value != 1 || err != nil {
			t.Errorf("heap 1001 has %v, %v", value, err)
		}
	})
	defer grower.Wait()
	defer close(release)
	<-stuck
	values, err := seq.Values(ctx, 498, 500)
	if err != nil || !reflect.DeepEqual(values, []kayles.Nimber{0, 1, 0}) || len(collectMoves(t, seq.WinningMoves(ctx, kayles.Heaps(7)))) != 1 {
		t.Errorf("while another goroutine grows the sequence: %v, %v", values, err)
	}
	// A call that must wait for its turn still keeps its deadline.
	soon, cancel := context.WithTimeout(ctx, time.Millisecond)
	defer cancel()
	if _, err := seq.Value(soon, 2000); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting for a turn ends with %v", err)
	}
}
