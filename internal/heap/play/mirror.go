package play

import "github.com/kayles-go/kayles/internal/heap/rule"

// LostByMirroring reports whether the part is a ring that is lost in normal play for a
// reason that needs no values: whatever row the first move leaves, the reply clears it or
// leaves two equal rows, and copying wins from there.
func (part Part) LostByMirroring(r rule.Rule) bool {
	if !part.Ring {
		return false
	}
	// halved[i] is the least row of parity i that some move leaves as two equal ones.
	halved := [2]int64{rule.MaxHeap + 1, rule.MaxHeap + 1}
	for take := range r.TakesUpTo(part.Size) { // an octal rule gives no errors
		if take.Digit&rule.TwoHeaps != 0 {
			halved[take.Count%2] = min(halved[take.Count%2], take.Count+2)
		}
	}
	for rows := range part.Options(r) {
		if len(rows) == 0 || rows[0] < halved[rows[0]%2] && r.Digit(rows[0])&rule.Nothing == 0 {
			return false
		}
	}
	return true
}
