package checker

import (
	"bytes"
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The bits of digit k say what may be left of a heap when k counters are taken.
const (
	leavesNothing = 1 << iota
	leavesOne
	leavesTwo
	leavesThree
)

// A rule is the code of a game.
type rule struct {
	digits  []byte // digit 0 stands before the point
	cycle   []byte // the digits that then recur for ever, if any
	unequal bool   // a split that takes nothing must leave two different heaps
}

var (
	codeSyntax = regexp.MustCompile(`^([04]|4!)\.([0-9A-F]*)(?:\[([0-9A-F]+)\])?$`)
	listSyntax = regexp.MustCompile(`^(S|K|allbut)\(([0-9.,]+)\)$`)
	sizeSyntax = regexp.MustCompile(`^([1-9][0-9]{0,7})(?:\.\.([1-9][0-9]{0,7}))?$`)
)

// parseRule reads a code such as 0.77, 4.[3] or 4!.0, or a list such as S(1,4..9).
func parseRule(text string) (rule, error) {
	if list := listSyntax.FindStringSubmatch(text); list != nil {
		return parseList(list[1], list[2])
	}
	code := codeSyntax.FindStringSubmatch(text)
	if code == nil {
		return rule{}, refusef("the rule %.40q is not written like 0.77, 4.[3], 4!.0, S(1,4..9), K(2,11) or allbut(2,3)", text)
	}
	beforePoint, afterPoint, cycle := code[1], code[2], code[3]
	unequal := beforePoint == "4!"
	if unequal && cycle != "" {
		return rule{}, refusef("the rule %.40q is not written like 4!.0: no digits recur in such a code", text)
	}
	if len(afterPoint)+len(cycle) > maxTake {
		return rule{}, refusef("the rule has more than %d digits", maxTake)
	}
	if cycle == "" {
		afterPoint = strings.TrimRight(afterPoint, "0")
	}
	return rule{digits: hexDigits(beforePoint[:1] + afterPoint), cycle: hexDigits(cycle), unequal: unequal}, nil
}

func hexDigits(text string) []byte {
	digits := []byte(text)
	for i, letter := range digits {
		digits[i] = byte(strings.IndexByte("0123456789ABCDEF", letter))
	}
	return digits
}

func parseList(family, list string) (rule, error) {
	r := rule{digits: []byte{0}}
	listed, other := byte(3), byte(0) // the digits at the places in the list, and between them
	switch family {
	case "K":
		listed = 7
	case "allbut":
		r.cycle, listed, other = []byte{3}, 0, 3
	}
	for item := range strings.SplitSeq(list, ",") {
		low, high := 0, 0
		if sizes := sizeSyntax.FindStringSubmatch(item); sizes != nil {
			low, _ = strconv.Atoi(sizes[1])
			high, _ = strconv.Atoi(cmp.Or(sizes[2], sizes[1]))
		}
		if low < len(r.digits) || high < low || high > maxTake {
			return r, refusef("the sizes in a rule must increase within 1..%d, and %.40q does not", maxTake, item)
		}
		r.digits = append(r.digits, bytes.Repeat([]byte{other}, low-len(r.digits))...)
		r.digits = append(r.digits, bytes.Repeat([]byte{listed}, high-low+1)...)
	}
	return r, nil
}

// last returns t: the largest take, or the last place before the recurring digits.
func (r *rule) last() int64 { return int64(len(r.digits) - 1) }

func (r *rule) digit(k int64) byte {
	switch {
	case k <= r.last():
		return r.digits[k]
	case len(r.cycle) > 0:
		return r.cycle[(k-r.last()-1)%int64(len(r.cycle))]
	}
	return 0
}

// takes lists the places up to last whose digits have the given bit.
func (r *rule) takes(bit byte) (takes []int) {
	for k, digit := range r.digits {
		if digit&bit != 0 {
			takes = append(takes, k)
		}
	}
	return takes
}

// parts returns h: the most heaps that one move leaves, but at least 1.
func (r *rule) parts() int64 {
	largest := slices.Max(slices.Concat(r.digits, r.cycle))
	return int64(max(bits.Len8(largest)-1, 1))
}
