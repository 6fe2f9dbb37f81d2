package misere_test

import (
	"slices"
	"strconv"
	"strings"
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
		seconds, _ := strconv.ParseFloat(row["peer_s"], 64)
		if !reference.Long() && (seconds > 30 || testing.Short() && seconds > 1) {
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

// expandGenus reads the table's notation, short forms included, into the value and
// the first twenty exponents.
func expandGenus(text string) []int {
	base, power, _ := strings.Cut(text, "^")
	fields := strings.Split(power, "")
	if strings.HasPrefix(power, "(") {
		fields = strings.Split(strings.Trim(power, "()"), ",")
	}
	value, _ := strconv.Atoi(base)
	var exponents []int
	for _, field := range fields {
		e, _ := strconv.Atoi(field)
		exponents = append(exponents, e)
	}
	if len(exponents) == 0 {
		if exponents = []int{value}; value < 2 {
			exponents[0] ^= 1
		}
	}
	if len(exponents) == 1 {
		tail := value
		if value < 2 && exponents[0]&^1 == 2 {
			tail = exponents[0]
		}
		exponents = append(exponents, tail^2, tail)
	}
	for len(exponents) < 20 {
		exponents = append(exponents, exponents[len(exponents)-2])
	}
	return append([]int{value}, exponents...)
}

func TestReferenceGenera(t *testing.T) {
	solvers := solvers{}
	for _, row := range reference.Table(t, "misere_genus.tsv") {
		if size := row.Int(t, "heap"); !reference.Long() && (size > 75 || testing.Short() && size > 45) {
			continue
		}
		genus, err := solvers.of(row["rule"]).Genus(t.Context(), heap(row.Int(t, "heap")))
		if err != nil || !slices.Equal(expandGenus(genus.String()), expandGenus(row["genus"])) || int64(genus.MisereValue()) != row.Int(t, "misere_value") {
			t.Errorf("got %v, %v; want %v", genus, err, row)
		}
	}
}
