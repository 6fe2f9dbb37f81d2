package slow

import (
	"github.com/kayles-go/kayles/internal/heap/rule"
	"pgregory.net/rapid"
)

// Dilated draws a rule that is a smaller one at a scale from 2 to the given one.
// It has one to three groups of takes, each of which fills whole blocks of that
// many heaps, and in some rules the last digit then recurs.
func Dilated(t *rapid.T, largestScale int) rule.Rule {
	scale := rapid.IntRange(2, largestScale).Draw(t, "scale")
	mostParts := rapid.SampledFrom([]int{0, 1, 1, 2, 2, 2, 3}).Draw(t, "most parts")
	var digits []byte
	for range rapid.IntRange(1, 3).Draw(t, "groups") {
		parts := rapid.IntRange(max(mostParts-1, 0), mostParts).Draw(t, "parts")
		reach := parts * (scale - 1) // a take stands for itself and so many more
		first := scale * rapid.IntRange(1, 4).Draw(t, "first block")
		last := first + scale*(max(parts, 1)+rapid.IntRange(0, 1).Draw(t, "more blocks")) - 1 - reach
		digits = append(digits, make([]byte, max(last+1-len(digits), 0))...)
		step := rapid.IntRange(1, reach+1).Draw(t, "step")
		for take := first; take < last+step; take += step {
			digits[min(take, last)] |= 2<<parts - 1
		}
	}
	var cycle []byte
	if rapid.IntRange(0, 5).Draw(t, "recurs") == 5 {
		cycle = digits[len(digits)-1:]
	}
	return rule.FromDigits(digits, cycle)
}
