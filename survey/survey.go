// Package survey finds the periods of many rules at once, on all cores, and
// writes them as a table for a terminal, a program or a paper.
//
// [Expand] and [ReadRules] list the rules. A [Survey] of them gives one [Row] a
// rule, in their order: whole from [Survey.Run], or one by one from [Survey.All].
// [Survey.Save] keeps the rows in a file from which a killed survey resumes, and
// [Survey.Shard] and [Survey.Merge] spread the work over several machines.
//
// Rules with the same [kayles.Game.StandardForm] are computed once. Each row is
// still exactly what [kayles.Sequence.Period] finds for that rule alone.
package survey

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A Rule is a game as a survey lists it.
type Rule struct {
	Name   string      `json:"name,omitempty"` // what its row is called; if empty, Game.String()
	Game   kayles.Game `json:"rule"`
	Params []int64     `json:"params,omitempty"` // the numbers that took the place of a pattern's question marks
}

func (r Rule) name() string {
	if r.Name == "" {
		return r.Game.String()
	}
	return r.Name
}

// A Row is what a survey found for one rule. The fields mean what they do in a
// [kayles.Period]: with the status Unknown, the next three are 0.
type Row struct {
	Rule
	Status    kayles.Status `json:"status"`
	Preperiod int64         `json:"preperiod"`
	Period    int64         `json:"period"`
	Saltus    kayles.Nimber `json:"saltus"`
	Max       kayles.Nimber `json:"max"`   // the largest value among the heaps computed
	Heaps     int64         `json:"heaps"` // how many were computed: heaps 0 to Heaps-1
}

// A Survey is a list of rules, each to be computed until its period is proved or
// a last heap is reached. Its methods change nothing in it, and may be called from
// several goroutines.
type Survey struct {
	Rules []Rule `json:"rules"`
	// Limit is the last heap. A limit of 0, which elsewhere means none, is refused:
	// the survey would never get past a rule without a period.
	Limit int64 `json:"limit"`
}

// Run computes every row. After an error it returns the rows before the first
// that is unfinished.
func (s Survey) Run(ctx context.Context, settings ...kayles.Setting) ([]Row, error) {
	var rows []Row
	for row, err := range s.All(ctx, settings...) {
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// All yields the rows in the order of the rules, while later ones are being
// computed. The settings' threads and memory are shared among the rules in hand,
// progress counts rules, and no checkpoint is kept. An error ends the sequence.
func (s Survey) All(ctx context.Context, settings ...kayles.Setting) iter.Seq2[Row, error] {
	return s.rowsFrom(ctx, 0, settings)
}

// Shard returns part i of n, counted from 1. The parts depend on the rules alone,
// and together hold each of them once, in order. Equivalent rules stay together,
// and neighbours are dealt to different parts, which evens out the work.
func (s Survey) Shard(i, n int) (Survey, error) {
	if i < 1 || i > n {
		return Survey{}, fault.Invalidf("there is no shard %d/%d: the first number runs from 1 to the second", i, n)
	}
	chosen := make([]bool, len(s.Rules))
	for number, class := range classify(s.Rules) {
		for _, m := range class {
			chosen[m.index] = number%n == i-1
		}
	}
	part := Survey{Limit: s.Limit}
	for index, r := range s.Rules {
		if chosen[index] {
			part.Rules = append(part.Rules, r)
		}
	}
	return part, nil
}

func (s Survey) check() error {
	if s.Limit == 0 {
		return fault.Invalidf("a survey with limit 0 would never get past a rule without a period; give a last heap, such as 1e6")
	}
	return rule.CheckHeap(s.Limit)
}
