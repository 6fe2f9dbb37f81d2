package impartial_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
	"github.com/kayles-go/kayles/internal/testkit/sumtest"
	"pgregory.net/rapid"
)

// The questions come in any order, as each leaves facts that the next must build on.
func TestSolverEqualsTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := sumtest.Dags(24, 14, rapid.IntRange(1, 3).Draw(t, "parts")).Draw(t, "game")
		values, solver := d.Values(), impartial.NewSolver(d.List)
		position := rapid.Map(rapid.IntRange(1, len(d)), func(back int) int { return len(d) - back })
		for range 6 {
			sum := rapid.SliceOfN(position, 0, 3).Draw(t, "sum")
			switch rapid.SampledFrom([]string{"outcome", "moves", "moves", "value"}).Draw(t, "question") {
			case "outcome":
				if got := must(solver.Outcome(background, sum...)); got != outcomeIf(sumtest.SumOf(values, sum) == 0) {
					t.Fatalf("%v is %v, with the values %v", sum, got, values)
				}
			case "value":
				if got := must(solver.Value(background, sum...)); got != sumtest.SumOf(values, sum) {
					t.Fatalf("%v is %v, with the values %v", sum, got, values)
				}
			default:
				p, value := position.Draw(t, "position"), rapid.SampledFrom([]kayles.Nimber{0, 1, 2, 3, 4, 5, 7, 8, 9, 1 << 31, 1 << 32}).Draw(t, "value")
				want := slices.DeleteFunc(slices.Clone(d[p]), func(option []int) bool { return sumtest.SumOf(values, option) != value })
				if got := collect(solver.MovesTo(background, p, value)); fmt.Sprint(got) != fmt.Sprint(want) {
					t.Fatalf("from %d to %v got %v, want %v", p, value, got, want)
				}
			}
		}
	})
}

func TestMisereEqualsTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rapid.OneOf(sumtest.Dags(12, 4, 1), sumtest.Dags(7, 3, 2)).Draw(t, "game")
		solver, known := impartial.NewSolver(d.List), map[string]bool{}
		for _, p := range rapid.Permutation([]int{0, 1, 3, 5, len(d) - 1}).Draw(t, "order") {
			for _, sum := range [][]int{{p}, {}, {p, 2}} {
				if got := must(solver.MisereOutcome(background, sum...)); got != outcomeIf(d.MisereLost(sum, known)) {
					t.Fatalf("%v is %v", sum, got)
				}
			}
			want := slices.DeleteFunc(slices.Clone(d[p]), func(option []int) bool { return !d.MisereLost(option, known) })
			if got := collect(solver.MisereWinningMoves(background, p)); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("in %d got %v, want %v", p, got, want)
			}
		}
	})
}

// The lost pairs are (⌊nφ⌋, ⌊nφ²⌋) and their mirror images.
func TestWythoffsLosingPairs(t *testing.T) {
	const size = 80
	lost := map[pair]bool{}
	for n := range size {
		a := int(float64(n) * math.Phi)
		lost[pair{a, a + n}], lost[pair{a + n, a}] = true, true
	}
	byValue, byOutcome := impartial.NewSolver(wythoff), impartial.NewSolver(wythoff)
	for i := size*size - 1; i >= 0; i-- {
		p := pair{i / size, i % size}
		if value, outcome := must(byValue.Value(background, p)), must(byOutcome.Outcome(background, p)); (value == 0) != lost[p] || outcome != outcomeIf(lost[p]) {
			t.Errorf("%v is %v and %v", p, value, outcome)
		}
	}
}

// Two rows are won by the corner, and a square by leaving two equal arms. 8x10 is known for having two winning bites.
func TestChompsWinningFirstBites(t *testing.T) {
	solver := impartial.NewSolver(chomp)
	for size, want := range map[[2]int]string{
		{2, 9}:  "[[[9 8]]]",
		{5, 5}:  "[[[5 1 1 1 1]]]",
		{3, 4}:  "[[[4 2 2]]]",
		{8, 10}: "[[[10 10 10 8 8 8 8 8]] [[10 10 10 10 5 5 5 5]]]",
	} {
		if got := fmt.Sprint(collect(solver.WinningMoves(background, fullBar(size[0], size[1])))); got != want {
			t.Errorf("%v leaves %s, want %s", size, got, want)
		}
	}
}

// In Turning Corners a move turns the corners of a rectangle, the farthest from heads
// to tails. The coin at (a, b) has the nim-product as its value.
func TestTurningCornersMultiplies(t *testing.T) {
	solver := impartial.NewSolver(func(p pair, options impartial.Options[pair]) {
		for a := range p.a {
			for b := range p.b {
				options.Add(pair{a, p.b}, pair{p.a, b}, pair{a, b})
			}
		}
	})
	for i := 20*20 - 1; i >= 0; i-- {
		p := pair{i / 20, i % 20}
		if got, want := must(solver.Value(background, p)), kayles.Nimber(p.a).Times(kayles.Nimber(p.b)); got != want {
			t.Errorf("%v is %v, want %v", p, got, want)
		}
	}
}

func TestALineOfAMillionMoves(t *testing.T) {
	length := 1_000_000
	if testing.Short() {
		length = 100_000
	}
	solver := impartial.NewSolver(func(n int, options impartial.Options[int]) {
		if n > 0 {
			options.Add(n - 1)
		}
	})
	if value, misere := must(solver.Value(background, length+1)), must(solver.MisereOutcome(background, length+1)); value != 1 || misere != kayles.Loss {
		t.Errorf("got %v and %v", value, misere)
	}
}

// Nim's options, largest first, would stack n²/2 deep if none were dropped.
func TestAWideAndDeepGameFitsASmallBudget(t *testing.T) {
	const heap = 1500
	listed := 0
	nim := func(n int, options impartial.Options[int]) {
		listed++
		for left := n - 1; left >= 0; left-- {
			options.Add(left)
		}
	}
	small := kayles.WithMemory(1 << 20)
	if value, err := impartial.NewSolver(nim, small).Value(background, heap); value != heap || listed > 3*heap {
		t.Errorf("got %v, %v after %d listings", value, err, listed)
	}
	if outcome, err := impartial.NewSolver(nim, small).Outcome(background, heap, heap); outcome != kayles.Loss {
		t.Errorf("got %v, %v", outcome, err)
	}
	moves := collect(impartial.NewSolver(nim, small).MovesTo(background, heap, 5))
	if fmt.Sprint(moves) != "[[5]]" {
		t.Errorf("got %v", moves)
	}
}

func TestDroppedOptionsChangeNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		d := sumtest.Dag{nil}
		for p := 1; p < 400; p++ {
			options := make([][]int, 1+random.IntN(12))
			for i := range options {
				for range 1 + random.IntN(2) {
					options[i] = append(options[i], p-1-random.IntN(min(p, 6)))
				}
			}
			d = append(d, options)
		}
		values, last, listed := d.Values(), len(d)-1, map[int]int{}
		solver := func() *impartial.Solver[int] {
			return impartial.NewSolver(func(p int, options impartial.Options[int]) {
				listed[p]++
				random.Shuffle(len(d[p]), func(i, j int) { d[p][i], d[p][j] = d[p][j], d[p][i] })
				d.List(p, options)
			}, kayles.WithMemory(128<<10))
		}
		if got := must(solver().Value(background, last)); got != values[last] || listed[last] < 2 {
			t.Fatalf("got %v after %d listings, want %v after several", got, listed[last], values[last])
		}
		if got := must(solver().Outcome(background, last, last-1)); got != outcomeIf(values[last] == values[last-1]) {
			t.Fatalf("got %v for the values %v", got, values[last-1:])
		}
	}
}

func TestKeys(t *testing.T) {
	var listed []string
	key := func(heaps []int) string { return fmt.Sprint(slices.Sorted(slices.Values(heaps))) }
	solver := impartial.NewKeyedSolver(func(heaps []int, options impartial.Options[[]int]) {
		listed = append(listed, key(heaps))
		for i := range heaps {
			for left := range heaps[i] {
				options.Add(slices.Concat(heaps[:i], []int{left}, heaps[i+1:]))
			}
		}
	}, key)
	if got := must(solver.Value(background, []int{3, 3, 3})); got != 3 || len(listed) != 20 {
		t.Errorf("got %v from %d positions, want *3 from the 20 different ones", got, len(listed))
	}
	if got := fmt.Sprint(collect(solver.WinningMoves(background, []int{3, 1, 3}))); got != "[[[2 1 3]] [[3 0 3]] [[3 1 2]]]" {
		t.Errorf("got %s", got)
	}
}

func TestACycleIsShown(t *testing.T) {
	next := map[string][]string{"start": {"a"}, "a": {"b"}, "b": {"c"}, "c": {"a"}, "safe": {"end"}}
	solver := impartial.NewSolver(func(p string, options impartial.Options[string]) {
		for _, option := range next[p] {
			options.Add(option)
		}
	})
	for i, err := range []error{
		errorOf(solver.Value(background, "start")), errorOf(solver.Outcome(background, "start")), errorOf(solver.MisereOutcome(background, "start")),
		lastError(solver.WinningMoves(background, "start")), errorOf(solver.MisereOutcome(background, "start", "safe")),
	} {
		cycle, ok := errors.AsType[*impartial.CycleError[string]](err)
		if !ok || !errors.Is(err, kayles.ErrInvalid) || len(cycle.Cycle) != 4 || !strings.HasSuffix(err.Error(), "length 3: a -> b -> c -> a") {
			t.Errorf("call %d gives %v", i, err)
		}
	}
	if got := must(solver.Value(background, "safe")); got != 1 {
		t.Errorf("away from the cycle got %v", got)
	}
	_, err := impartial.NewSolver(func(n int, options impartial.Options[int]) { options.Add((n + 1) % 1000) }).Value(background, 0)
	if want := "length 1000: 0 -> 1 -> 2 -> 3 -> 4 -> … -> 996 -> 997 -> 998 -> 999 -> 0"; !strings.HasSuffix(err.Error(), want) {
		t.Errorf("a long cycle gives %v", err)
	}
}

func endlessLine(n int, options impartial.Options[int]) { options.Add(n + 1) }

func endlessOptions(_ int, options impartial.Options[int]) {
	for {
		options.Add()
	}
}

func TestMemoryIsBounded(t *testing.T) {
	const memory = 2 << 20
	for name, list := range map[string]func(int, impartial.Options[int]){"line": endlessLine, "options": endlessOptions} {
		if _, err := impartial.NewSolver(list, kayles.WithMemory(memory)).Value(background, 0); !errors.Is(err, kayles.ErrLimit) {
			t.Errorf("endless %s: %v", name, err)
		}
	}
	type key struct{ text [1]any }
	var most uint64
	before := heapInUse()
	_, err := impartial.NewKeyedSolver(endlessLine, func(n int) key {
		if n%500 == 0 {
			most = max(most, heapInUse())
		}
		return key{[1]any{fmt.Sprintf("%01000d", n)}}
	}, kayles.WithMemory(memory)).Value(background, 0)
	if !errors.Is(err, kayles.ErrLimit) || most > before+2*memory {
		t.Errorf("long keys took %d bytes, and gave %v", most-before, err)
	}
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestAFullTableIsEmptied(t *testing.T) {
	solver := impartial.NewSolver(func(p pair, options impartial.Options[pair]) {
		if p.b > 0 {
			options.Add(pair{p.a, p.b - 1})
		}
	}, kayles.WithMemory(1<<18))
	for a := range 100 {
		if value, err := solver.Value(background, pair{a, 301}); value != 1 {
			t.Fatalf("question %d gives %v, %v", a, value, err)
		}
	}
}

func TestSolversShareABudget(t *testing.T) {
	fitting := func(setting kayles.Setting) (count int) {
		for count < 20 && errorOf(impartial.NewSolver(countdown, setting).Value(background, 2000)) == nil {
			count++
		}
		return count
	}
	memory := kayles.WithMemory(1 << 20)
	if alone, shared := fitting(memory), fitting(kayles.SharedBudget(memory)); alone != 20 || shared == 0 || shared == 20 {
		t.Errorf("%d solvers fit with a budget each, and %d in one", alone, shared)
	}
}

func TestInterruptedWorkLeavesNoFalseFacts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := sumtest.Dags(16, 6, 2).Draw(t, "game")
		calls, interrupt := 0, func() {}
		solver := impartial.NewSolver(func(p int, options impartial.Options[int]) {
			d.List(p, options)
			if calls--; calls == 0 {
				interrupt()
			}
		})
		for range 3 {
			ctx, cancel := context.WithCancel(background)
			calls, interrupt = rapid.IntRange(1, 6).Draw(t, "calls"), cancel
			if rapid.Bool().Draw(t, "panic") {
				interrupt = func() { panic("the user's") }
			}
			func() {
				defer func() {
					if cause := recover(); cause != nil && cause != "the user's" {
						panic(cause)
					}
				}()
				if _, err := solver.Outcome(ctx, len(d)-1); err != nil && !errors.Is(err, context.Canceled) {
					t.Errorf("got %v", err)
				}
			}()
			cancel()
		}
		calls = 0
		for p, want := range slices.Backward(d.Values()) {
			if got, err := solver.Value(background, p); got != want || err != nil {
				t.Fatalf("%d is %v, %v; want %v", p, got, err, want)
			}
		}
	})
}

func TestProgressAndDeadlines(t *testing.T) {
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	var latest kayles.Progress
	solver := impartial.NewSolver(func(n int, options impartial.Options[int]) {
		time.Sleep(100 * time.Microsecond)
		endlessLine(n, options)
	}, kayles.WithProgress(func(p kayles.Progress) { latest = p; cancel() }))
	if _, err := solver.Value(ctx, 0); !errors.Is(err, context.Canceled) || latest.Unit != "positions" || latest.Done == 0 {
		t.Errorf("got %v after %+v", err, latest)
	}
	ctx, cancel = context.WithTimeout(background, time.Millisecond)
	defer cancel()
	if _, err := impartial.NewSolver(endlessOptions).Value(ctx, 0); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("endless options give %v", err)
	}
}

func TestMisuseIsRefused(t *testing.T) {
	var zero impartial.Solver[int]
	var reentered *impartial.Solver[int]
	var inner error
	reentered = impartial.NewSolver(func(n int, _ impartial.Options[int]) { _, inner = reentered.Value(background, n-1) })
	must(reentered.Value(background, 1))
	for i, err := range []error{
		errorOf(zero.Value(background, 1)), errorOf(zero.Outcome(background)), errorOf(zero.MisereOutcome(background, 1)),
		lastError(zero.WinningMoves(background, 1)), lastError(zero.MisereWinningMoves(background, 1)),
		errorOf(impartial.NewSolver[int](nil).Value(background, 1)),
		errorOf(impartial.NewKeyedSolver[int, int](countdown, nil).Value(background, 1)),
		errorOf(impartial.NewSolver(func(float64, impartial.Options[float64]) {}).Value(background, math.NaN())),
		inner,
	} {
		if !errors.Is(err, kayles.ErrInvalid) {
			t.Errorf("case %d gives %v", i, err)
		}
	}
}

// isOneKey reports whether a solver takes two positions for the same.
func isOneKey[P comparable](a, b P) bool {
	listed := 0
	must(impartial.NewSolver(func(P, impartial.Options[P]) { listed++ }).Value(background, a, b))
	return listed == 1
}

// Plain keys are hashed by their bytes, which would part these.
func TestPositionsAreComparedAsGoComparesThem(t *testing.T) {
	type padded struct {
		a uint8
		b uint32
	}
	type blank struct{ a, _ uint32 }
	dirty := [2]uint32{0x01ffff01, 0x01010101}
	for name, right := range map[string]bool{
		"zeros":   isOneKey(0, math.Copysign(0, -1)),
		"strings": isOneKey([1]string{"aa"}, [1]string{strings.Repeat("a", 2)}),
		"padding": isOneKey(padded{1, dirty[1]}, *(*padded)(unsafe.Pointer(&dirty))),
		"blank":   isOneKey(blank{a: dirty[0]}, *(*blank)(unsafe.Pointer(&dirty))),
		"empty":   isOneKey(struct{}{}, struct{}{}),
		"3 bytes": isOneKey([3]byte{2: 1}, [3]byte{2: 1}) && !isOneKey([3]byte{}, [3]byte{2: 1}),
		"5 bytes": isOneKey([5]byte{4: 1}, [5]byte{4: 1}) && !isOneKey([5]byte{}, [5]byte{4: 1}),
		"9 bytes": isOneKey([9]byte{8: 1}, [9]byte{8: 1}) && !isOneKey([9]byte{}, [9]byte{8: 1}),
	} {
		if !right {
			t.Errorf("the case of %s fails", name)
		}
	}
}
