package deadlines

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
	"github.com/kayles-go/kayles/misere"
	"github.com/kayles-go/kayles/survey"
)

type job func(context.Context, kayles.Setting) error

func errorOf[T any](_ T, err error) error { return err }

func values(rule string) job {
	return func(ctx context.Context, s kayles.Setting) error {
		return errorOf(kayles.NewSequence(kayles.MustParse(rule), s).Period(ctx, 0))
	}
}

// endless are jobs of many minutes or more, one for each engine.
var endless = map[string]job{
	"sparse":      values("0.6"),
	"dense":       values("0.007"),
	"hexadecimal": values("0.F6"),
	"set":         values("S(squares)"),
	"summary": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(kayles.Summarize(ctx, kayles.Kayles(), 1<<47, s))
	},
	"quotient": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(misere.NewSolver(kayles.MustParse("0.26"), s).Quotient(ctx, 0))
	},
	"misere search": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(misere.NewSolver(kayles.MustParse("0.07"), s).Outcome(ctx, kayles.Heaps(500)))
	},
	"figure search": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(figure.NewSolver(figure.Octal(kayles.Kayles()), s).Value(ctx, figure.Grid(9, 9)))
	},
	"misere figure": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(figure.NewMisereSolver(figure.Octal(kayles.Kayles()), s).Outcome(ctx, figure.Grid(9, 9)))
	},
	"survey": func(ctx context.Context, s kayles.Setting) error {
		return errorOf(survey.Survey{Rules: []survey.Rule{{Game: kayles.MustParse("0.007")}}, Limit: 1e9}.Run(ctx, s))
	},
}

func TestDeadlinesHold(t *testing.T) {
	for name, run := range endless {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		// Where timers starve, the test's own time-out would starve too.
		giveUp := kayles.WithProgress(func(p kayles.Progress) {
			if p.Elapsed > 30*time.Second {
				t.Fatalf("%s does not stop", name)
			}
		})
		start := time.Now()
		if err := run(ctx, giveUp); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		t.Logf("%s stopped after %v", name, time.Since(start))
		cancel()
	}
}

func TestPanicOfAProgressFunctionReachesTheCaller(t *testing.T) {
	for _, name := range []string{"sparse", "misere search", "figure search", "survey"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			defer func() {
				if got := recover(); got != name {
					t.Errorf("recovered %v", got)
				}
			}()
			endless[name](t.Context(), kayles.WithProgress(func(kayles.Progress) { panic(name) }))
		})
	}
}
