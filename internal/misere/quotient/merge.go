package quotient

import "math/bits"

// classes numbers the classes of cells that no multiplier tells apart, in the order
// of their first cells. Since products commute, a partition that one generator
// respects stays so when it is refined for the next: one pass over them suffices.
func (e *expansion) classes(after func(work int) error) (classes []int32, count int, err error) {
	classes, count = make([]int32, len(e.cells)), 1
	for i, c := range e.cells {
		if e.losing[e.slot(c)] {
			classes[i], count = 1, 2
		}
	}
	next, spare := make([]int32, len(e.cells)), make([]int32, len(e.cells))
	var pairs pairNumbers
	for _, g := range e.generators {
		for i, c := range e.cells {
			next[i] = e.number[e.slot(g.of(c))]
		}
		// After k rounds the classes know the first 2^k powers of g, and next
		// multiplies by the power after those.
		for {
			if err := after(len(classes)); err != nil {
				return nil, 0, err
			}
			if respects(classes, next, spare[:count]) {
				break
			}
			pairs.reset(count, len(classes))
			for i, class := range classes {
				spare[i] = pairs.number(class, classes[next[i]])
			}
			classes, spare, count = spare, classes, int(pairs.count)
			for i, j := range next {
				spare[i] = next[j]
			}
			next, spare = spare, next
		}
	}
	return classes, count, nil
}

// respects reports whether next takes the cells of each class into one class.
func respects(classes, next, scratch []int32) bool {
	met := int32(0)
	for i, class := range classes {
		if target := classes[next[i]]; class == met {
			scratch[class] = target
			met++
		} else if scratch[class] != target {
			return false
		}
	}
	return true
}

// pairNumbers numbers pairs of classes in the order in which it meets them. Most
// classes have one partner, so only further ones go into the hash table.
type pairNumbers struct {
	firsts []numberedPair // by first class
	others []numberedPair
	spilt  bool
	count  int32
}

type numberedPair struct{ first, second, numberPlusOne int32 }

func (p *pairNumbers) reset(classes, most int) {
	if p.others == nil {
		p.others = make([]numberedPair, 1<<bits.Len(uint(most+most/4)))
	} else if p.spilt {
		clear(p.others)
	}
	p.firsts = append(p.firsts[:0], make([]numberedPair, classes)...)
	p.count, p.spilt = 0, false
}

func (p *pairNumbers) number(first, second int32) int32 {
	entry := &p.firsts[first]
	at := uint32((uint64(first)<<32 | uint64(second)) * 0x9E3779B97F4A7C15 >> 36)
	for ; entry.numberPlusOne != 0; at++ {
		if entry.first == first && entry.second == second {
			return entry.numberPlusOne - 1
		}
		entry, p.spilt = &p.others[at&uint32(len(p.others)-1)], true
	}
	p.count++
	*entry = numberedPair{first, second, p.count}
	return p.count - 1
}

// merged returns the monoid of the classes.
func (e *expansion) merged(after func(work int) error) (trial, error) {
	classes, order, err := e.classes(after)
	if err != nil {
		return trial{}, err
	}
	if order > MaxOrder {
		return trial{}, errTooLarge
	}
	class := func(c cell) Element { return Element(classes[e.number[e.slot(c)]]) }
	firsts := make([]int32, 0, order)
	for i, x := range classes {
		if int(x) == len(firsts) {
			firsts = append(firsts, int32(i))
		}
	}
	m := newMonoid(order)
	for x := 1; x < order; x++ {
		first := firsts[x]
		m.rest[x] = Element(classes[e.rest[first]])
		if m.rest[x] == 0 {
			g := e.generators[e.top[first]]
			m.generators = append(m.generators, generator{game: g.game, image: Element(x)})
			row := m.newRow(Element(x))
			for y, other := range firsts {
				row[y] = class(g.of(e.cells[other]))
			}
		}
		m.top[x] = int32(len(m.generators) - 1)
		m.generators[m.top[x]].span = x + 1
		if e.losing[e.slot(e.cells[first])] {
			m.partners[0].add(Element(x))
		}
	}
	images := make([]Element, len(e.images))
	for game, c := range e.images {
		images[game] = class(c)
	}
	return trial{m, images}, nil
}
