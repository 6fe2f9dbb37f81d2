package graphsearch

import (
	"math/bits"
	"slices"
)

// The order in which options are tried, in units of difficulty. It was tuned on
// BenchmarkValue in package figure, and changes nothing but the time.
const (
	perValueExcluded = 16  // earlier, for each value that it is known not to have
	perValueBelow    = 6   // later, for each that it may have below the one sought
	perSuccess       = 128 // earlier, if its move has lately always been the one sought
)

// sum returns the value of some pieces. Like every result of a worker, it means
// nothing if the search has stopped.
func (w *worker[S]) sum(pieces []piece[S]) (sum int) {
	for _, p := range pieces {
		value, _ := w.settle(p, anyValue).value()
		sum ^= value
	}
	return sum
}

// has reports whether a piece has the given value.
func (w *worker[S]) has(p piece[S], value int) bool {
	if value > int(p.size) || value < 0 {
		return false
	}
	asked := value
	if value >= excludable {
		asked = anyValue
	}
	found, _ := w.settle(p, asked).value()
	return found == value
}

// settle learns enough about a piece to tell whether it has the value asked.
func (w *worker[S]) settle(p piece[S], asked int) facts {
	if p.entry == 0 {
		p.entry = w.entryOf(p.set)
	}
	if f := w.table.facts(p.entry); f.answer(asked) || w.stopped() {
		return f
	}
	start := w.mark()
	w.table.learn(p.entry, busy)
	w.search(question{p.entry, asked}, w.expand(p, asked))
	w.table.release(p.entry)
	w.unwind(start)
	return w.table.facts(p.entry)
}

// A question asks whether a piece has a value.
type question struct {
	entry entry
	value int // or anyValue
}

// moot reports that a question needs no more work, perhaps thanks to another goroutine.
func (w *worker[S]) moot(q question) bool {
	return w.stopped() || w.table.facts(q.entry).answer(q.value)
}

// search rests on two facts. A piece does not have the value of any option. And
// if it has no value below v, it has v unless an option does.
func (w *worker[S]) search(q question, fr frame) {
	if q.value != anyValue && !w.moot(q) && w.reaches(q, fr, q.value) {
		w.table.learn(q.entry, not(q.value))
	}
	for v := 0; !w.moot(q); v++ {
		switch {
		case w.table.facts(q.entry).excludes(v):
		case v != q.value && w.reaches(q, fr, v):
			w.table.learn(q.entry, not(v))
		case !w.moot(q):
			w.table.learn(q.entry, exactly(v))
		}
	}
}

// reaches reports whether an option has value v. It gives up, with false, if the
// question that it serves becomes moot.
func (w *worker[S]) reaches(q question, fr frame, v int) bool {
	start := w.mark()
	defer w.unwind(start)
	if w.rank(fr, v) {
		return true
	}
	for at, listed := start.queue, len(w.queue); at < len(w.queue) && !w.moot(q); at++ {
		o := w.options[uint32(w.queue[at])]
		target := v ^ int(o.known) ^ w.sum(w.pieces[o.first:o.end-1])
		last := w.pieces[o.end-1]
		if last.entry == 0 {
			last.entry = w.entryOf(last.set)
			w.pieces[o.end-1] = last
		}
		if at > start.queue && at < listed && w.table.facts(last.entry)&busy != 0 {
			w.queue = append(w.queue, w.queue[at])
			continue
		}
		success := &w.successes[o.move]
		if w.has(last, target) && !w.stopped() {
			*success += (perSuccess<<3 - *success) >> 5
			return true
		}
		*success -= *success >> 5
	}
	return false
}

// rank queues the options that may have value v, the most promising first,
// unless it finds one that is known to have it.
func (w *worker[S]) rank(fr frame, v int) (found bool) {
	first := len(w.queue)
	for i := fr.first; i < fr.end; i++ {
		o := w.options[i]
		target, cost := v^int(o.known), -int(w.successes[o.move]>>3)
		switch o.end - o.first {
		case 0:
			if target == 0 {
				return true
			}
			continue
		case 1:
			f := w.table.facts(w.pieces[o.first].entry)
			if value, _ := f.value(); value == target {
				return true
			}
			if f.answer(target) {
				continue
			}
			cost += perValueBelow*bits.OnesCount64(uint64(^f&(not(target)-1))) - perValueExcluded*bits.OnesCount64(uint64(f&^busy))
		}
		w.enqueue(i, cost+w.difficulty(w.pieces[o.end-1].set))
	}
	slices.Sort(w.queue[first:])
	return false
}
