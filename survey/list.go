package survey

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/family"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A ruleList collects the rules of patterns and families, within the limits.
type ruleList struct {
	rules    []Rule
	families []family.Family
	letters  [][]string // letters[i] names the Params of rule i; it ends at the last rule that has any
	digits   int64
}

func (l *ruleList) append(r Rule, letters []string) {
	if letters != nil {
		l.letters = append(l.letters, make([][]string, len(l.rules)-len(l.letters))...)
		l.letters = append(l.letters, letters)
	}
	l.rules = append(l.rules, r)
}

func (l ruleList) lettersOf(index int) []string {
	if index >= len(l.letters) {
		return nil
	}
	return l.letters[index]
}

// blank returns the record of a rule of which nothing is known yet.
func (l ruleList) blank(index int) Record {
	r := Record{Row: Row{Rule: l.rules[index]}}
	r.Name = r.name()
	if letters := l.lettersOf(index); letters != nil {
		r.Parameters = make(family.Parameters, len(letters))
		for i, letter := range letters {
			r.Parameters[letter] = r.Params[i]
		}
	}
	return r
}

// from returns the list without its first rules.
func (l ruleList) from(index int) ruleList {
	return ruleList{rules: l.rules[index:], families: l.families, letters: l.letters[min(index, len(l.letters)):]}
}

func (l *ruleList) addRules(rules []Rule) error {
	err := l.reserve(len(rules), 0) // their digits are in memory already
	if err == nil {
		l.rules = append(l.rules, rules...)
	}
	return err
}

func (l *ruleList) addFamily(ctx context.Context, text string, maxSize int64) error {
	f, err := family.Parse(text)
	if err != nil {
		return err
	}
	letters := f.Letters()
	for m, err := range f.Members(ctx, maxSize) {
		if err == nil {
			err = l.reserve(1, int64(rule.Of(m.Game).Last()))
		}
		if err != nil {
			return err
		}
		r := Rule{Name: m.Name, Game: m.Game, Params: make([]int64, len(letters))}
		for i, letter := range letters {
			r.Params[i] = m.Parameters[letter]
		}
		l.append(r, letters)
	}
	l.families = append(l.families, f)
	return nil
}

func (l *ruleList) reserve(count int, digits int64) error {
	l.digits += digits
	switch {
	case len(l.rules)+count > MaxRules:
		return fault.Limitf("a survey holds at most %d rules; split it into several", MaxRules)
	case l.digits > maxDigits:
		return fault.Limitf("the rules' largest moves add up to more than %d; split the survey into several", maxDigits)
	}
	if err := checkListFits(len(l.rules)+count, l.digits); err != nil {
		return err
	}
	l.rules = slices.Grow(l.rules, count)
	return nil
}
