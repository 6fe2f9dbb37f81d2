package promises

import (
	"errors"
	"io"
	"path/filepath"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/misere"
	"github.com/kayles-go/kayles/picture"
	"github.com/kayles-go/kayles/survey"
)

func panicOf(work func()) (value any) {
	defer func() { value = recover() }()
	work()
	return nil
}

func TestPanicInAUsersRuleReachesTheCaller(t *testing.T) {
	mine := errors.New("my own panic")
	function, _ := kayles.Define("function", func(heap int64) [][]int64 {
		if heap == 50 {
			panic(mine)
		}
		return [][]int64{{heap - 1}}
	})
	set, _ := kayles.DefineSubtraction("set", func(yield func(int64) bool) {
		if yield(1) && yield(40) {
			panic(mine)
		}
	})
	for _, game := range []kayles.Game{function, set} {
		ctx, path := t.Context(), filepath.Join(t.TempDir(), "out.csv")
		s := survey.Survey{Rules: []survey.Rule{{Game: kayles.Kayles()}, {Game: game}, {Game: kayles.MustParse("0.007")}}, Limit: 1e9}
		for name, work := range map[string]func(){
			"Run":        func() { s.Run(ctx) },
			"one thread": func() { s.Run(ctx, kayles.WithThreads(1)) },
			"Stream":     func() { s.Stream(ctx, io.Discard, survey.CSV) },
			"Save":       func() { s.Save(ctx, path, survey.CSV) },
			"Save again": func() { s.Save(ctx, path, survey.CSV) }, // the panic has released the lock
			"Value":      func() { kayles.NewSequence(game).Value(ctx, 100) },
			"Summarize":  func() { kayles.Summarize(ctx, game, 100) },
			"misere":     func() { misere.NewSolver(game).Outcome(ctx, kayles.Heaps(100)) },
			"picture":    func() { picture.Values(ctx, game, 100) },
		} {
			if got := panicOf(work); got != mine {
				t.Errorf("%v, %s: recovered %v", game, name, got)
			}
		}
	}
}
