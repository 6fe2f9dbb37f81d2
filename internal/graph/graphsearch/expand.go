package graphsearch

// BenchmarkValue in package figure shows the effect of these numbers.
const (
	// Pieces this small are few, so they are solved as soon as they are met.
	smallPiece = 8
	// Most questions are answered by an option that is solved already. Looking after
	// every few moves finds it early, and still lets the cache misses overlap.
	surveyEvery = 8
)

// A survey looks up a piece's options while they are being listed.
type survey struct {
	asked           int
	options, pieces int   // how far up the stacks it has got
	excluded        facts // the values of the solved options
}

// expand lists the options of a piece, and rules out the values of those that are
// solved already or cheap to solve. If that rules out the value asked, the list
// may be incomplete.
func (w *worker[S]) expand(p piece[S], asked int) frame {
	outermost := len(w.options) == 0
	w.survey = survey{asked: asked, options: len(w.options), pieces: len(w.pieces)}
	fr := w.split(p.set)
	w.lookUp()
	excluded := w.survey.excluded
	for i := fr.first; i < fr.end && !excluded.excludes(asked) && !w.stopped(); i++ {
		if o := w.fold(i, outermost); o.first == o.end {
			excluded |= not(int(o.known))
		}
	}
	w.table.learn(p.entry, excluded)
	return fr
}

// lookUp brings the survey up to date, and reports whether it is still open.
func (w *worker[S]) lookUp() bool {
	pieces := w.pieces[w.survey.pieces:]
	for i := range pieces {
		pieces[i].entry = w.cached(pieces[i].set)
	}
	for i := range pieces {
		pieces[i].facts = w.table.facts(pieces[i].entry)
	}
	for _, o := range w.options[w.survey.options:] {
		sum, solved := 0, true
		for _, p := range w.pieces[o.first:o.end] {
			value, known := p.facts.value()
			sum, solved = sum^value, solved && known
		}
		if solved {
			w.survey.excluded |= not(sum)
		}
	}
	w.survey.options, w.survey.pieces = len(w.options), len(w.pieces)
	return !w.survey.excluded.excludes(w.survey.asked)
}

// fold drops from an option the pieces that are solved or small, and two large
// ones that cancel. If thorough, it names every piece, which finds the mirrored ones.
func (w *worker[S]) fold(i int, thorough bool) option {
	o := w.options[i]
	end := o.first
	for j := o.first; j < o.end; j++ {
		p := w.pieces[j]
		if _, known := p.facts.value(); !known && p.size <= smallPiece {
			p.facts = w.settle(p, anyValue)
		} else if !known && thorough {
			p.entry = w.entryOf(p.set)
			p.facts = w.table.facts(p.entry)
		}
		switch value, known := p.facts.value(); {
		case known:
			o.known ^= int16(value)
		case end > o.first && w.alike(w.pieces[end-1], p):
			end--
		default:
			w.pieces[end] = p
			end++
		}
	}
	o.end = end
	w.options[i] = o
	return o
}

func (w *worker[S]) alike(a, b piece[S]) bool {
	return a.size == b.size && w.entryOf(a.set) == w.entryOf(b.set) && !w.stopped()
}
