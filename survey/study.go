package survey

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/family"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A Subject is the sequence whose period a [Study] seeks.
type Subject uint8

// The subjects print as "values", "outcomes" and "misere".
const (
	Values   Subject = iota // as [kayles.Sequence.Period] does
	Outcomes                // wins and losses, as [kayles.Sequence.OutcomePeriod] does
	Misere                  // the heaps' images in the misère quotient
)

var subjectNames = [...]string{"values", "outcomes", "misere"}

func (s Subject) String() string {
	if s > Misere {
		return "?"
	}
	return subjectNames[s]
}

// A Study is a [Survey] with more to say: a column for each letter of its families,
// further columns by choice, and other subjects than values. A Study that uses none of
// these writes and reads the same files as a Survey.
//
// Set its fields, and give it rules with [Study.Add], [Study.AddFrom] or [Study.AddRules].
// The other methods change nothing in it, and may be called from several goroutines.
// Adding to a copy leaves the original as it is.
type Study struct {
	Limit   int64 // the last heap, as in a Survey
	Subject Subject
	// Columns names further columns, such as "zeros" and "digest". [Record] lists them.
	Columns []string
	// QuotientMemory is how many bytes a misère quotient may grow to; 0 means 16 MiB.
	// A quotient may be infinite, so one that outgrows this is given as partial.
	QuotientMemory int64

	list  ruleList
	owner *Study // the one copy that may use the room at the end of the list
}

// A Record is what a [Study] found for one rule. The JSON names of the fields after
// Parameters are those of their columns. Such a field may be zero unless the study
// has its column.
type Record struct {
	// Row is about the study's subject. Only values have a Saltus and a Max. A partial
	// quotient has the status Unknown.
	Row
	Parameters family.Parameters `json:"parameters,omitempty"` // if the rule is a family's member

	// If the period of values or outcomes is proved, these are as in a [kayles.Period].
	ProofHeaps int64  `json:"proof_heaps,omitzero"`
	Theorem    string `json:"theorem,omitzero"`

	// These are as in the [kayles.Summary] of the heaps 0 to the study's limit, however
	// soon the period was proved.
	Zeros     int64         `json:"zeros,omitzero"`
	MaxAt     int64         `json:"max_at,omitzero"`
	RareHeaps int64         `json:"rare_heaps,omitzero"`
	LastRare  int64         `json:"last_rare,omitzero"`
	Digest    kayles.Digest `json:"digest,omitzero"`

	// ReducesTo is the [kayles.Game.StandardForm] of the base of the rule's
	// [kayles.Game.Dilation]. Heap n has the value of its heap (n-Shift)/Scale, or 0 if
	// n is below Shift. Rules that reduce to the same game are one problem.
	ReducesTo kayles.Game `json:"reduces_to,omitzero"`
	Shift     int64       `json:"shift,omitzero"`
	Scale     int64       `json:"scale,omitzero"`

	// These describe the misère quotient of the heaps below Heaps, and of all heaps if
	// the status is Proved. A misère study always has the first two, and no column above.
	Order       int64 `json:"order,omitzero"`
	LosingOrder int64 `json:"p_order,omitzero"`
	Tame        bool  `json:"tame,omitzero"`
}

// Add appends the rules of a pattern, as [Expand] lists them. If it is a family, each
// of its letters becomes a column. After an error the study is as it was.
func (s *Study) Add(ctx context.Context, pattern string, maxSize int64) error {
	return s.extend(func(list *ruleList) error { return list.addAny(ctx, pattern, maxSize) })
}

// AddFrom is [Study.Add] for each rule, pattern and family of a file such as [ReadRules]
// takes. It ends with the context unless r itself blocks.
func (s *Study) AddFrom(ctx context.Context, r io.Reader, maxSize int64) error {
	return s.extend(func(list *ruleList) error { return list.addFrom(ctx, r, maxSize) })
}

// AddRules appends rules that have no letters.
func (s *Study) AddRules(rules ...Rule) error {
	return s.extend(func(list *ruleList) error { return list.addRules(rules) })
}

func (s *Study) extend(add func(*ruleList) error) error {
	list := s.list
	if s.owner != s {
		list.rules, list.families, list.letters = slices.Clip(list.rules), slices.Clip(list.families), slices.Clip(list.letters)
	}
	err := add(&list)
	if err == nil {
		s.list, s.owner = list, s
	}
	return err
}

// Families returns the families that were added, in order.
func (s Study) Families() []family.Family { return slices.Clone(s.list.families) }

// Letters returns the letters of all its families, in the order of the alphabet.
func (s Study) Letters() []string {
	var letters []string
	for _, f := range s.list.families {
		letters = append(letters, f.Letters()...)
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// Run computes every record. After an error it returns those before the first that
// is unfinished.
func (s Study) Run(ctx context.Context, settings ...kayles.Setting) ([]Record, error) {
	return collect(s.All(ctx, settings...))
}

func collect[T any](all iter.Seq2[T, error]) ([]T, error) {
	var items []T
	for item, err := range all {
		if err != nil {
			return items, err
		}
		items = append(items, item)
	}
	return items, nil
}

// All yields the records as [Survey.All] does rows.
func (s Study) All(ctx context.Context, settings ...kayles.Setting) iter.Seq2[Record, error] {
	return s.recordsFrom(ctx, 0, settings)
}

// Shard returns part i of n, as [Survey.Shard] does. Every part has the columns of the whole.
func (s Study) Shard(ctx context.Context, i, n int) (Study, error) {
	if i < 1 || i > n {
		return Study{}, fault.Invalidf("there is no shard %d/%d: the first number runs from 1 to the second", i, n)
	}
	// Shards take no notice of dilation, as the saved part of one must stay its start.
	classes, err := classify(ctx, s.list.rules, kayles.Game.StandardForm)
	if err != nil {
		return Study{}, err
	}
	chosen := make([]bool, len(s.list.rules))
	for number, class := range classes {
		for _, m := range class {
			chosen[m.index] = number%n == i-1
		}
	}
	part := s
	part.list, part.owner = ruleList{families: s.list.families}, nil
	for index, r := range s.list.rules {
		if chosen[index] {
			part.list.append(r, s.list.lettersOf(index))
		}
	}
	return part, nil
}

// Conjecture returns the linear laws that the records of a study of one family fit,
// as [family.Family.Conjecture] finds them. The subject must be Values.
func (s Study) Conjecture(records []Record) ([]family.Law, error) {
	if len(s.list.families) != 1 || len(s.Letters()) != 1 || s.Subject != Values {
		return nil, fault.Invalidf("a law needs the values of one family with one letter, such as K(a,a+1)")
	}
	letter, periods := s.Letters()[0], map[int64]kayles.Period{}
	for _, r := range records {
		if value, isMember := r.Parameters[letter]; isMember {
			periods[value] = kayles.Period{Status: r.Status, Preperiod: r.Preperiod, Period: r.Period, Saltus: r.Saltus}
		}
	}
	return s.list.families[0].Conjecture(periods)
}

// check refuses, before any work, a study that could not be finished.
func (s Study) check() error {
	switch {
	case s.Limit == 0:
		return fault.Invalidf("a survey with limit 0 would never get past a rule without a period; give a last heap, such as 1e6")
	case s.Subject > Misere:
		return fault.Invalidf("there is no subject number %d", uint8(s.Subject))
	case s.QuotientMemory < 0:
		return fault.Invalidf("the memory for a quotient, %d bytes, is negative", s.QuotientMemory)
	}
	for _, r := range s.list.rules {
		if s.Subject == Outcomes && rule.Of(r.Game).MaxParts() > 1 {
			return fault.Unsupportedf("rule %s splits heaps, so its wins and losses have no rule of their own; survey its values, where 0 is a loss", fault.Quote(r.name()))
		}
	}
	_, err := s.furtherColumns()
	if err != nil {
		return err
	}
	return rule.CheckHeap(s.Limit)
}
