package rule

import (
	"iter"
	"slices"
)

var namedSets = []Rule{
	FromSet("squares", terms(func(i, _ int64) (int64, int64) { return i, i })),
	FromSet("cubes", terms(func(i, _ int64) (int64, int64) { return i, i * i })),
	FromSet("primes", primes),
	FromSet("fibonacci", fibonacci),
	FromSet("triangular", terms(func(i, previous int64) (int64, int64) { return 1, previous + i })),
	FromSet("factorials", terms(func(i, previous int64) (int64, int64) { return i, max(previous, 1) })),
}

// NamedSets returns the subtraction games on the infinite sets that have a name.
func NamedSets() []Rule { return slices.Clone(namedSets) }

// IsUsers reports whether r is made of a user's Go code, and so has no spelling.
func (r Rule) IsUsers() bool { return r.source != nil && !slices.Contains(namedSets, r) }

// terms yields the terms 1, 2, ... up to MaxHeap. Each is given as two factors,
// so that an overflow is seen before it happens.
func terms(factors func(i, previous int64) (int64, int64)) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for i, term := int64(1), int64(0); ; i++ {
			a, b := factors(i, term)
			if term = a * b; b > MaxHeap/a || !yield(term) {
				return
			}
		}
	}
}

func fibonacci(yield func(int64) bool) {
	for a, b := int64(1), int64(2); a <= MaxHeap && yield(a); {
		a, b = b, a+b
	}
}

// primes sieves one segment after another, each by the odd numbers up to its root.
func primes(yield func(int64) bool) {
	if !yield(2) {
		return
	}
	for low := int64(3); ; {
		composite := make([]bool, min(4*low, 1<<16)&^1)
		high := low + int64(len(composite))
		for d := int64(3); d*d < high; d += 2 {
			for n := max(d, (low+d-1)/d) * d; n < high; n += d {
				composite[n-low] = true
			}
		}
		for n := low; n < high; n += 2 {
			if !composite[n-low] && !yield(n) {
				return
			}
		}
		low = high
	}
}
