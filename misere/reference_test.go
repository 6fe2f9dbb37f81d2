package misere_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/testkit/reference"
	"github.com/kayles-go/kayles/misere"
)

// solvers hands out one solver a rule.
type solvers map[string]*misere.Solver

func (s solvers) of(rule string) *misere.Solver {
	if s[rule] == nil {
		s[rule] = misere.NewSolver(kayles.MustParse(rule))
	}
	return s[rule]
}

func TestReferenceQuotients(t *testing.T) {
	for _, row := range reference.Table(t, "misere_quotients.tsv") {
		if testing.Short() && row.Int(t, "preperiod") > 1000 {
			continue
		}
		q, err := misere.NewSolver(kayles.MustParse(row["rule"])).Quotient(t.Context(), 0)
		got := []int64{q.Preperiod, q.Period, int64(q.Order), int64(q.LosingOrder)}
		want := []int64{row.Int(t, "preperiod"), row.Int(t, "period"), row.Int(t, "order"), row.Int(t, "p_order")}
		if err != nil || q.Status != kayles.Proved || !slices.Equal(got, want) || q.Tame != (row["tame"] == "yes") {
			t.Errorf("got %v, tame %v, %v; want %v", q, q.Tame, err, row)
		}
	}
}

// The table lists every heap at which a quotient grows, so the heap before each row
// has the order of the row before. Asking for it second also tests the way back.
func TestReferencePartialQuotients(t *testing.T) {
	solvers, previous := solvers{}, map[string]int{}
	for _, row := range reference.Table(t, "misere_partial.tsv") {
		if !reference.Long() && (row["effort"] == "long" || testing.Short() && row["effort"] != "short") {
			continue
		}
		solver, heap := solvers.of(row["rule"]), row.Int(t, "heap")
		q, err := solver.Quotient(t.Context(), heap)
		if err != nil || q.Heap != heap || int64(q.Order) != row.Int(t, "order") || int64(q.LosingOrder) != row.Int(t, "p_order") {
			t.Errorf("got %v, %v; want %v", q, err, row)
		}
		if heap > 1 {
			if before, err := solver.Quotient(t.Context(), heap-1); err != nil || before.Order != max(previous[row["rule"]], 1) {
				t.Errorf("%s: got %v, %v; want order %d", row["rule"], before, err, previous[row["rule"]])
			}
		}
		previous[row["rule"]] = q.Order
	}
}

// firstExponents carries the last two exponents of a genus on until there are twenty.
func firstExponents(exponents []kayles.Nimber) []kayles.Nimber {
	exponents = slices.Clone(exponents)
	for len(exponents) < 20 {
		exponents = append(exponents, exponents[len(exponents)-2])
	}
	return exponents
}

func TestReferenceGenera(t *testing.T) {
	solvers := solvers{}
	for _, row := range reference.Table(t, "misere_genus.tsv") {
		if size := row.Int(t, "heap"); !reference.Long() && (size > 75 || testing.Short() && size > 45) {
			continue
		}
		genus, err := solvers.of(row["rule"]).Genus(t.Context(), heap(row.Int(t, "heap")))
		var want []kayles.Nimber
		if err := errors.Join(err, json.Unmarshal([]byte("["+row["exponents"]+"]"), &want)); err != nil {
			t.Fatalf("%v: %v", row, err)
		}
		if int64(genus.Value) != row.Int(t, "value") || genus.MisereValue() != want[0] || !slices.Equal(firstExponents(genus.Exponents), firstExponents(want)) {
			t.Errorf("got %v; want %v", genus, row)
		}
	}
}
