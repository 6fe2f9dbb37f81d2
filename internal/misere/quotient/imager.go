package quotient

import "github.com/kayles-go/kayles/internal/heap/rule"

// An imager finds the images of games' options in one monoid. It is given the
// games in order, and shares the work on splits between heaps.
type imager struct {
	family  *family
	monoid  *Monoid
	worker  *worker
	heaps   []Element // the images of the heaps so far
	pairs   []uint64  // a set for each total: the images of its splits in two
	triples []uint64  // and in three
	marks   []bool
	census  census
	held    int64 // the bytes of its user's tables
}

// options sets into to the images of a game's options, given those of all
// earlier games.
func (im *imager) options(into set, game int, images []Element) error {
	clear(into)
	f := im.family
	heap, extra := f.heap(game)
	if extra != nil || f.rule.Kind() == rule.Function {
		for option, err := range f.options(game) {
			if err == nil {
				err = im.after(1 + len(option))
			}
			if err != nil {
				return err
			}
			var x Element
			for _, part := range option {
				x = im.monoid.Product(images[part], x)
			}
			into.add(x)
		}
		return nil
	}
	for len(im.heaps) < heap {
		x := images[f.game(len(im.heaps))]
		im.heaps = append(im.heaps, x)
		im.monoid.times(x) // for addSplits
	}
	takes, err := f.takesUpTo(heap)
	if err != nil {
		return err
	}
	var splits [4]rule.Split
	for _, take := range takes {
		for _, split := range f.rule.AppendSplits(splits[:0], int64(heap), take) {
			switch rest := int(split.Rest); {
			case split.Parts == 0:
				into.add(0)
			case split.Parts == 1:
				into.add(im.heaps[rest])
			case split.Parts == 3:
				into.addAll(im.splitsInThree(rest))
			case int(split.Last) < rest/2: // the parts must differ
				im.addSplits(into, rest, int(split.Last))
			default:
				into.addAll(im.splitsInTwo(rest))
			}
		}
	}
	return im.after(len(takes) * len(into))
}

// addSplits adds the images of the splits of total whose smaller part is at most small.
func (im *imager) addSplits(into set, total, small int) {
	if small < 1 {
		return
	}
	order, products := im.monoid.order, im.monoid.products
	if im.marks == nil {
		im.marks = make([]bool, order)
	}
	marks := im.marks
	lows, highs := im.heaps[1:][:small], im.heaps[total-small:][:small]
	for i, low := range lows {
		marks[products[low][highs[len(highs)-1-i]]] = true
	}
	for x, marked := range marks {
		into[x>>6] |= bit(marked) << (x & 63)
	}
	clear(marks)
	im.worker.Spend(small + order)
}

func (im *imager) splitsInTwo(total int) set {
	words := setWords(im.monoid.order)
	for next := len(im.pairs) / words; next <= total; next++ {
		im.pairs = append(im.pairs, make(set, words)...)
		into := set(im.pairs[next*words:])
		if next < leastSparse || !im.addSparseSplits(into, next) {
			im.addSplits(into, next, next/2)
		}
	}
	return im.pairs[total*words:][:words]
}

func (im *imager) splitsInThree(total int) set {
	words := setWords(im.monoid.order)
	for next := len(im.triples) / words; next <= total; next++ {
		im.triples = append(im.triples, make(set, words)...)
		into := set(im.triples[next*words:])
		for small := 1; small <= next/3; small++ {
			times := im.monoid.times(im.heaps[small])
			for pair := range im.splitsInTwo(next - small).all() {
				into.add(times[pair])
			}
		}
		im.worker.Spend(next * words * 8)
	}
	return im.triples[total*words:][:words]
}

// after accounts for some work, and for the memory of the imager, its monoid and its user.
func (im *imager) after(work int) error {
	return im.worker.after(work, im.monoid.bytes+im.held+2*int64(cap(im.heaps))+8*(int64(cap(im.pairs))+int64(cap(im.triples))))
}
