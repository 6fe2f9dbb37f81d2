package survey

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

const (
	// MaxRules is the most rules that a pattern or a file may stand for: all codes
	// of seven digits.
	MaxRules = 1 << 22
	// maxDigits bounds the digits of all those rules, which take a byte each.
	maxDigits = 1 << 30
)

// Expand lists the rules that a pattern stands for, in increasing order. A pattern
// is a rule, as [kayles.Parse] reads it, with any number of question marks.
//
//	0.???  4.?7  0.?[3]             each is a digit from 0 to 7
//	?.??                            before the point, 0 or 4
//	K(?,?)  S(1,?,?)  allbut(?,?)   each is a size up to maxSize, and the sizes
//	                                increase from left to right
//
// Only a list of sizes needs maxSize. A rule is named in the notation of its
// pattern: 0.?? gives 0.33 and 0.7, and K(?,?) gives K(1,2).
//
// A list that would outgrow the default memory, or the limit that
// [runtime/debug.SetMemoryLimit] sets, is refused with [kayles.ErrLimit].
func Expand(pattern string, maxSize int64) ([]Rule, error) {
	var list ruleList
	err := list.add(pattern, maxSize)
	return list.rules, err
}

// A ruleList collects the rules of patterns, within the limits.
type ruleList struct {
	rules  []Rule
	digits int64
}

func (l *ruleList) add(text string, maxSize int64) error {
	text = strings.ReplaceAll(text, "？", "?")
	if !strings.Contains(text, "?") {
		game, err := kayles.Parse(text)
		if err != nil {
			return err
		}
		if err := l.reserve(1, int64(rule.Of(game).Last())); err != nil {
			return err
		}
		l.rules = append(l.rules, Rule{Name: spelling(text, game), Game: game})
		return nil
	}
	read := codeFamily
	if isList(text) {
		read = listFamily
	}
	f, err := read(text, maxSize)
	if err == nil {
		err = l.addFamily(f)
	}
	if parse, ok := errors.AsType[*kayles.ParseError](err); ok {
		err = parse.Err
	}
	if err != nil {
		return &kayles.ParseError{What: "pattern", Input: text, Err: err}
	}
	return nil
}

// addFamily counts the rules before it makes any, so that it refuses quickly.
func (l *ruleList) addFamily(f family) error {
	count, digits := 0, int64(0)
	for params := range f.params {
		count, digits = count+1, digits+f.digits(params)
		if count > MaxRules || digits > maxDigits {
			break
		}
	}
	if err := l.reserve(count, digits); err != nil {
		return err
	}
	for params := range f.params {
		r, err := f.rule(params)
		if err != nil {
			return err
		}
		r.Params = slices.Clone(params)
		l.rules = append(l.rules, r)
	}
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

// A family is a pattern that has been read.
type family struct {
	params iter.Seq[[]int64] // the ways to fill it in; the slice is reused
	digits func(params []int64) int64
	rule   func(params []int64) (Rule, error)
}

// fill writes numbers in place of the question marks.
func fill(pattern string, params []int64) string {
	var text []byte
	for _, param := range params {
		before, after, _ := strings.Cut(pattern, "?")
		text, pattern = strconv.AppendInt(append(text, before...), param, 10), after
	}
	return string(text) + pattern
}

func codeFamily(text string, _ int64) (family, error) {
	holes, steps := strings.Count(text, "?"), []int64{1}
	// The first mark stands before the point if it cannot be a 1.
	if _, err := kayles.Parse(strings.ReplaceAll(text, "?", "1")); err != nil {
		steps[0] = 4
	}
	if _, err := kayles.Parse(strings.ReplaceAll(text, "?", "4")); err != nil {
		if !strings.ContainsAny(text, ".,·") && strings.Trim(text, "?0123456789 ") == "" {
			err = fault.Invalidf("a code needs its point, as in 0.???")
		}
		return family{}, err
	}
	steps = append(steps, slices.Repeat([]int64{1}, holes-1)...)
	return family{
		params: func(yield func([]int64) bool) {
			for digits := make([]int64, holes); yield(digits); {
				at := holes - 1
				for ; at >= 0 && digits[at]+steps[at] > 7; at-- {
					digits[at] = 0
				}
				if at < 0 {
					return
				}
				digits[at] += steps[at]
			}
		},
		digits: func([]int64) int64 { return int64(len(text)) },
		rule: func(digits []int64) (Rule, error) {
			game, err := kayles.Parse(fill(text, digits))
			return Rule{Name: game.Code(), Game: game}, err
		},
	}, nil
}

func listFamily(text string, maxSize int64) (family, error) {
	tidy, items := tidyList(text)
	switch {
	case maxSize < 0:
		return family{}, fault.Invalidf("the largest size, %d, is negative", maxSize)
	case maxSize == 0:
		return family{}, fault.Invalidf("its sizes need a maximum (on the command line, --max 12)")
	case maxSize > kayles.MaxTake:
		return family{}, fault.Limitf("the largest size, %d, is above the largest move, %d", maxSize, kayles.MaxTake)
	}
	// Sizes that increase need no further check, so one trial finds any fault.
	low, high, enough := sizeRanges(items, maxSize)
	trial, err := kayles.Parse(fill(text, low))
	if err != nil {
		return family{}, err
	}
	if again, err := kayles.Parse(fill(tidy, low)); err != nil || again != trial || len(low) != strings.Count(text, "?") || touchesDigit.MatchString(text) {
		return family{}, fault.Invalidf("each ? must be a whole size in the list, as in K(?,?)")
	}
	if !enough {
		return family{}, fault.Invalidf("no increasing sizes up to %d fit it", maxSize)
	}
	return family{
		params: increasing(low, high),
		digits: func(sizes []int64) int64 {
			return max(sizes[len(sizes)-1], int64(rule.Of(trial).Last())) + int64(len(tidy))
		},
		rule: func(sizes []int64) (Rule, error) {
			name := fill(tidy, sizes)
			game, err := kayles.Parse(name)
			return Rule{Name: name, Game: game}, err
		},
	}, nil
}

// hole stands for a question mark among the sizes of a list.
const hole = -1

// sizeRanges returns the least and the greatest size for each hole, and whether
// there is room for them all.
func sizeRanges(items []int64, maxSize int64) (low, high []int64, enough bool) {
	var least int64
	for _, item := range items {
		least = max(least, item)
		if item == hole {
			least++
			low = append(low, least)
		}
	}
	high, enough = make([]int64, len(low)), true
	greatest, at := maxSize, len(low)-1
	for _, item := range slices.Backward(items) {
		if item != hole {
			greatest = min(greatest, item-1)
			continue
		}
		high[at], enough = greatest, enough && low[at] <= greatest
		greatest, at = greatest-1, at-1
	}
	return low, high, enough
}

// increasing yields the increasing lists between two such lists.
func increasing(low, high []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for sizes := slices.Clone(low); yield(sizes); {
			at := len(sizes) - 1
			for at >= 0 && sizes[at] == high[at] {
				at--
			}
			if at < 0 {
				return
			}
			for sizes[at]++; at+1 < len(sizes); at++ {
				sizes[at+1] = max(low[at+1], sizes[at]+1)
			}
		}
	}
}

var (
	listItem     = regexp.MustCompile(`(?i)(\.\.|…|-|–)?\s*(\?|\d[\d_]*(?:(?:\.\d+)?e\d+|(?:\^|\*\*)\d+)?)`)
	touchesDigit = regexp.MustCompile(`\?[\d?]|\d\?`)
)

func isList(text string) bool {
	return strings.ContainsAny(text, "({（｛") || strings.Contains(strings.ToLower(text), "reach")
}

// tidyList respells a list of sizes in its own family, such as K(1,?) for
// "(1, ?)-Kayles", and returns the sizes. The caller must check that the new
// spelling means the same.
func tidyList(text string) (tidy string, items []int64) {
	name := "S"
	switch lower := strings.ToLower(text); {
	case strings.Contains(lower, "but"):
		name = "allbut"
	case strings.Contains(lower, "reach"):
		name = "reach"
	case strings.Contains(lower, "k"):
		name = "K"
	}
	var list strings.Builder
	for i, match := range listItem.FindAllStringSubmatch(text, -1) {
		switch {
		case i > 0 && match[1] != "":
			list.WriteString("..")
		case i > 0:
			list.WriteString(",")
		}
		if size, err := kayles.ParseSize(match[2]); err == nil {
			items = append(items, size)
			fmt.Fprint(&list, size)
		} else {
			items = append(items, hole)
			list.WriteString("?")
		}
	}
	return name + "(" + list.String() + ")", items
}

// spelling names a single rule in the notation in which it was given.
func spelling(text string, game kayles.Game) string {
	if !isList(text) {
		return game.Code()
	}
	tidy, _ := tidyList(text)
	if again, err := kayles.Parse(tidy); err == nil && again == game {
		return tidy
	}
	return game.String()
}
