// Package survey finds the periods of many rules at once, on all cores, and
// writes them as a table for a terminal, a program or a paper.
//
// [Expand] and [ReadRules] list the rules. A [Survey] of them gives one [Row] a
// rule, in their order: whole from [Survey.Run], or one by one from [Survey.All].
// [Survey.Save] keeps the rows in a file from which a killed survey resumes, and
// [Survey.Shard] and [Survey.Merge] spread the work over several machines.
//
// A [Study] does the same for families with letters, such as K(a,a+1), with further
// columns, and for wins and losses or misère quotients. It also writes a column as a
// matrix, and conjectures linear laws.
//
// Rules with the same [kayles.Game.StandardForm] are computed once. Each row is
// still exactly what [kayles.Sequence.Period] finds for that rule alone.
package survey

import (
	"context"
	"io"
	"iter"

	"github.com/kayles-go/kayles"
)

// A Rule is a game as a survey lists it.
type Rule struct {
	Name   string      `json:"name,omitempty"` // what its row is called; if empty, Game.String()
	Game   kayles.Game `json:"rule"`
	Params []int64     `json:"params,omitempty"` // the numbers that took the place of a pattern's question marks, or its letters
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

// study returns the Study that does a survey's work.
func (s Survey) study() Study { return Study{Limit: s.Limit, list: ruleList{rules: s.Rules}} }

// Run computes every row. After an error it returns the rows before the first
// that is unfinished.
func (s Survey) Run(ctx context.Context, settings ...kayles.Setting) ([]Row, error) {
	return collect(s.All(ctx, settings...))
}

// All yields the rows in the order of the rules, while later ones are being
// computed. The settings' threads and memory are shared among the rules in hand,
// progress counts rules, and no checkpoint is kept. An error ends the sequence.
func (s Survey) All(ctx context.Context, settings ...kayles.Setting) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		s.study().All(ctx, settings...)(func(r Record, err error) bool { return yield(r.Row, err) })
	}
}

// Write writes rows of this survey, from [Survey.Run] or [Survey.Merge].
func (s Survey) Write(w io.Writer, format Format, rows []Row) error {
	return s.study().writeBuffered(w, format, len(rows), func(i int) Record { return Record{Row: rows[i]} })
}

// Stream runs the survey and writes each row as soon as it is due.
func (s Survey) Stream(ctx context.Context, w io.Writer, format Format, settings ...kayles.Setting) error {
	study := s.study()
	return study.WriteAll(w, format, study.All(ctx, settings...))
}

// Save runs the survey into a file, which ends up holding just what
// [Survey.Stream] writes. If the file holds the first rows already, only the
// others are computed, so a survey that was killed at any moment resumes without
// losing or repeating a row. A file that holds anything else, such as other rules,
// another limit or another format, is refused and left as it is, and so is one
// that another survey is writing.
func (s Survey) Save(ctx context.Context, path string, format Format, settings ...kayles.Setting) (err error) {
	return s.study().Save(ctx, path, format, settings...)
}

// Shard returns part i of n, counted from 1. The parts depend on the rules alone,
// and together hold each of them once, in order. Equivalent rules stay together,
// and neighbours are dealt to different parts, which evens out the work.
func (s Survey) Shard(i, n int) (Survey, error) {
	part, err := s.study().Shard(context.Background(), i, n)
	return Survey{part.list.rules, part.Limit}, err
}

// Merge reads this survey's rows instead of computing them, and returns them in
// order. The text is CSV or JSON, such as the output of all shards joined in any
// order, headers and all. It may have been saved again by a spreadsheet or another
// tool, with other separators, more columns or another order. A row that is missing,
// is cut short, disagrees with another or belongs to another survey is an error.
func (s Survey) Merge(r io.Reader) ([]Row, error) {
	records, err := s.study().Merge(r)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(records))
	for i, record := range records {
		rows[i] = record.Row
	}
	return rows, nil
}
