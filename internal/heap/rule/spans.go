package rule

import "iter"

// A Span is the numbers First to Last, both included.
type Span struct{ First, Last int64 }

// Len returns how many numbers the span has.
func (s Span) Len() int64 { return s.Last - s.First + 1 }

// AppendToSpans adds a number above all those of the spans, to the last if it follows that.
func AppendToSpans(spans []Span, n int64) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].Last+1 == n {
		spans[last].Last = n
		return spans
	}
	return append(spans, Span{n, n})
}

// Spans yields the longest stretches of the given places whose digits match. Unlike a
// list of takes, they need no memory for a rule such as K(1..1e7).
func (r Rule) Spans(places Span, match func(digit byte) bool) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		var matches [2 * ThreeHeaps]bool
		for digit := range matches {
			matches[digit] = match(byte(digit))
		}
		for place := places.First; place <= places.Last; place++ {
			first := place
			for place <= places.Last && matches[r.Digit(place)] {
				place++
			}
			if place > first && !yield(Span{first, place - 1}) {
				return
			}
		}
	}
}

// Places returns the places from 0 to the end of the first cycle.
func (r Rule) Places() Span { return Span{0, int64(r.Last() + r.Cycle())} }

// Has matches the digits that have a bit.
func Has(bit byte) func(digit byte) bool { return func(digit byte) bool { return digit&bit != 0 } }

// Is matches one digit.
func Is(wanted byte) func(digit byte) bool { return func(digit byte) bool { return digit == wanted } }

// Numbers lists the numbers of some spans.
func Numbers(spans ...Span) []int {
	var numbers []int
	for _, span := range spans {
		for n := span.First; n <= span.Last; n++ {
			numbers = append(numbers, int(n))
		}
	}
	return numbers
}
