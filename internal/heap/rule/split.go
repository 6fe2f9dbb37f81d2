package rule

// A Split stands for all the ways to leave Rest counters as so many heaps, whose
// smallest has from First to Last counters.
type Split struct {
	Rest        int64
	Parts       int // 0 to 3
	First, Last int64
}

// AppendSplits appends what a take's digit allows to be left of a heap, fewest parts
// first. Whatever lists options reads the digits here.
func (r Rule) AppendSplits(splits []Split, heap int64, take Take) []Split {
	rest := heap - take.Count
	if take.Digit&Nothing != 0 && rest == 0 {
		splits = append(splits, Split{})
	}
	if take.Digit&OneHeap != 0 && rest > 0 {
		splits = append(splits, Split{Rest: rest, Parts: 1, First: rest, Last: rest})
	}
	if take.Digit&TwoHeaps != 0 {
		splits = append(splits, Split{Rest: rest, Parts: 2, First: 1, Last: r.LargestSmallPart(take.Count, rest)})
	}
	if take.Digit&ThreeHeaps != 0 {
		splits = append(splits, Split{Rest: rest, Parts: 3, First: 1, Last: rest / 3})
	}
	return splits
}

// LargestSmallPart returns how large the smaller heap may be when rest counters
// are split in two after taking take.
func (r Rule) LargestSmallPart(take, rest int64) int64 {
	if r.unequal && take == 0 {
		return (rest - 1) / 2
	}
	return rest / 2
}

// After returns what remains of a split into three once its smallest heap is chosen.
func (s Split) After(smallest int64) Split {
	rest := s.Rest - smallest
	return Split{Rest: rest, Parts: 2, First: smallest, Last: rest / 2}
}

// each yields every option of the split after the heaps already chosen, and reports
// whether the caller wants more.
func (s Split) each(chosen []int64, yield func([]int64, error) bool) bool {
	switch s.Parts {
	case 0:
		return yield(chosen, nil)
	case 1:
		return yield(append(chosen, s.Rest), nil)
	}
	more := true
	for size := s.First; more && size <= s.Last; size++ {
		if s.Parts == 2 {
			more = yield(append(chosen, size, s.Rest-size), nil)
		} else {
			more = s.After(size).each(append(chosen, size), yield)
		}
	}
	return more
}
