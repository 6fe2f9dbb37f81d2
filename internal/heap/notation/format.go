package notation

import (
	"fmt"
	"iter"
	"strings"

	"github.com/kayles-go/kayles/internal/heap/rule"
)

// longestKaylesCode is the most digits with which K(...) is still written as a
// code: the literature writes 0.77 and 0.007, but nobody counts twenty zeros.
const longestKaylesCode = 8

// FormatRule returns the one spelling that all spellings of a rule share.
func FormatRule(r rule.Rule) string {
	switch kind := r.Kind(); {
	case kind == rule.Function:
		return r.Name()
	case kind == rule.InfiniteSet:
		return "S(" + r.Name() + ")"
	case kind == rule.Finite && r.Last() > 0 && onlyDigit(r, rule.SubtractionDigit):
		return formatFamily("S", r.Spans(r.Places(), rule.Has(rule.OneHeap)))
	case kind == rule.Finite && r.Last() > longestKaylesCode && onlyDigit(r, rule.KaylesDigit):
		return formatFamily("K", r.Spans(r.Places(), rule.Has(rule.OneHeap)))
	case r.Cycle() == 1 && r.Last() > 0 && onlyDigit(r, rule.SubtractionDigit):
		return formatFamily("allbut", r.Spans(rule.Span{First: 1, Last: int64(r.Last())}, rule.Is(0)))
	}
	return FormatCode(r)
}

// FormatCode returns the digits of a rule, or "" if it has none.
func FormatCode(r rule.Rule) string {
	if kind := r.Kind(); kind == rule.Function || kind == rule.InfiniteSet {
		return ""
	}
	digits := make([]byte, 1+r.Last()+r.Cycle())
	for k := range digits {
		digits[k] = hexDigits[r.Digit(int64(k))]
	}
	text := strings.ToUpper(string(digits))
	lead, head, cycle := text[:1], text[1:1+r.Last()], text[1+r.Last():]
	if r.Kind() == rule.Unequal {
		lead += "!"
	}
	switch {
	case cycle != "":
		return lead + "." + head + "[" + cycle + "]"
	case head == "":
		return lead + ".0"
	}
	return lead + "." + head
}

// onlyDigit reports whether every non-zero digit of r is digit.
func onlyDigit(r rule.Rule, digit byte) bool {
	for k := range int64(1 + r.Last() + r.Cycle()) {
		if d := r.Digit(k); d != 0 && d != digit {
			return false
		}
	}
	return true
}

// formatFamily writes a list of sizes, with four or more in a row as a range.
func formatFamily(name string, sizes iter.Seq[rule.Span]) string {
	var items []string
	for span := range sizes {
		if span.Last-span.First >= 3 {
			items = append(items, fmt.Sprintf("%d..%d", span.First, span.Last))
			continue
		}
		for n := span.First; n <= span.Last; n++ {
			items = append(items, fmt.Sprint(n))
		}
	}
	return name + "(" + strings.Join(items, ",") + ")"
}
