package figure_test

import (
	"errors"
	"runtime/debug"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/seal"
)

func TestSearchAndSweepDrawOnTheJobsMemory(t *testing.T) {
	for _, method := range []figure.Method{figure.SearchOnly, figure.SweepFirst} {
		job := budget.New(kayles.WithMemory(32 << 20))
		solver, other := figure.NewSolver(ruleOf("cram"), seal.As[kayles.Setting](job.Setting())).Using(method), job.Open()
		other.Hold(job.Memory - 1000)
		if _, err := solver.Value(t.Context(), figure.Grid(3, 6)); !errors.Is(err, kayles.ErrLimit) {
			t.Errorf("method %d, with the memory taken by another part: got %v", method, err)
		}
		other.Hold(0)
		if got, err := solver.Value(t.Context(), figure.Grid(3, 6)); got != 4 || other.Room() > job.Memory-1<<16 {
			t.Errorf("method %d: got %v, %v, which leaves %d of %d bytes", method, got, err, other.Room(), job.Memory)
		}
	}
}

func TestFigurePastTheMemoryLimitIsRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(64 << 20))
	for _, text := range []string{"complete:5000", "star:4e6", "queens:150", "hypercube:20"} {
		if _, err := figure.Parse(text); !errors.Is(err, kayles.ErrLimit) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
