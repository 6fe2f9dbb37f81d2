package anygame

// A question asks whether a position has a value below askedBelow, or is wholeValue.
type question uint8

const (
	// Each value asked may list a position's options once more, and asking about a
	// large one is little less work than finding the value. See BenchmarkCram.
	askedBelow = 8

	wholeValue question = askedBelow
)

// questionFor returns the cheapest question that tells whether a position has a value.
func questionFor(value uint32) question { return question(min(value, askedBelow)) }

// seek works on whether the last frame has the value v that is asked. It has not if
// an option has v. Otherwise its value is the least up to v that no option has.
func (s *search[P, K]) seek(f *frame[P, K]) {
	found, decided := s.findOption(f)
	if !decided {
		return
	}
	asked, sought := uint32(f.question), uint32(f.sought)
	switch {
	case found && sought == asked:
		s.leave(lacking(asked))
		return
	case !found && sought < asked:
		s.leave(solved | facts(sought))
		return
	}
	slot, _ := s.table.find(&f.key)
	if found {
		slot.facts |= lacking(sought)
	}
	for value := range asked {
		if slot.facts&lacking(value) == 0 {
			f.sought, f.skimmed = uint8(value), false
			return
		}
	}
	s.leave(solved | facts(asked))
}

// findOption looks for an option of the value sought, first among those that the
// table decides. If it must enter a position to know, it has not decided.
func (s *search[P, K]) findOption(f *frame[P, K]) (found, decided bool) {
	o, count := &s.options, int32(len(s.options.ends))
	if !f.skimmed && s.skim(f) {
		return true, true
	}
	for ; f.next < count; f.next++ {
		start := o.start(f.next)
		switch v := s.examine(s.keys[start:o.ends[f.next]], uint32(f.sought)); {
		case v.has:
			return true, true
		case !v.decided:
			s.enter(o.parts[start+v.part], s.keys[start+v.part], v.question)
			return false, false
		}
	}
	return false, true
}

// skim reports whether the table shows an option of the value sought. If not, it
// moves the frame on to the first option that the table leaves open.
func (s *search[P, K]) skim(f *frame[P, K]) bool {
	o, count, sought := &s.options, int32(len(s.options.ends)), uint32(f.sought)
	f.skimmed, f.next = true, count
	if f.hasSums {
		for option := f.first; option < count; option++ {
			switch v := s.examine(s.keys[o.start(option):o.ends[option]], sought); {
			case v.has:
				return true
			case !v.decided:
				f.next = min(f.next, option)
			}
		}
		return false
	}
	var buffer [batchSize]facts
	keys := s.keys[o.start(f.first):len(o.parts)]
	for option := f.first; option < count; {
		for _, known := range s.table.lookUp(keys[option-f.first:], &buffer) {
			switch {
			case known == solved|facts(sought):
				return true
			case known&(solved|lacking(sought)) == 0:
				f.next = min(f.next, option)
			}
			option++
		}
	}
	return false
}

// A verdict says whether a sum has a value, or else what to ask next to find out.
type verdict struct {
	has, decided bool
	question     question
	part         int32
}

// examine consults the table about a sum. All its parts need their values but one,
// which need only be asked whether it makes up the difference.
func (s *search[P, K]) examine(sum []K, value uint32) verdict {
	value ^= s.valueOfNothing(len(sum))
	open, known := -1, facts(0)
	for i := range sum {
		switch slot, _ := s.table.find(&sum[i]); {
		case slot.facts.isSolved():
			value ^= slot.facts.result()
		case open >= 0:
			return verdict{question: wholeValue, part: int32(open)}
		default:
			open, known = i, slot.facts
		}
	}
	switch {
	case open < 0:
		return verdict{has: value == 0, decided: true}
	case value < askedBelow && known&lacking(value) != 0:
		return verdict{decided: true}
	}
	return verdict{question: questionFor(value), part: int32(open)}
}
