package misere_test

import (
	"errors"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/seal"
	"github.com/kayles-go/kayles/misere"
)

func TestTablesDrawOnTheJobsMemory(t *testing.T) {
	job := budget.New(kayles.WithMemory(32 << 20))
	solver, other := misere.NewSolver(kayles.MustParse("0.07"), seal.As[kayles.Setting](job.Setting())), job.Open()
	other.Hold(job.Memory - 1000)
	if _, err := solver.Outcome(t.Context(), heap(35)); !errors.Is(err, kayles.ErrLimit) {
		t.Errorf("with the memory taken by another part: got %v", err)
	}
	other.Hold(0)
	if got, err := solver.Outcome(t.Context(), heap(35)); got != kayles.Loss {
		t.Errorf("with the memory given back: got %v, %v", got, err)
	}
	if q, err := solver.Quotient(t.Context(), 25); q.Order != 144 || other.Room() > job.Memory-144*144*2 {
		t.Errorf("%v, %v leaves %d of %d bytes", q, err, other.Room(), job.Memory)
	}
}
