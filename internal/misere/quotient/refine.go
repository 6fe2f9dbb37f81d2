package quotient

import "slices"

// A cell is an element of a trial's monoid with the readings of some counters.
type cell struct {
	base    Element
	reading uint16 // a digit for each counter
}

// maxReadings bounds the product of the counters' sizes, and so their table.
// See BenchmarkQuotient.
const maxReadings = 1 << 12

// An expansion is a trial multiplied by counters. It tells apart positions that
// the trial confused, and more; merging then drops what was not needed.
type expansion struct {
	base     *Monoid
	readings int
	sums     []uint16 // the sum of readings r and s is at r*readings+s
	images   []cell   // of each game

	// The cells that positions reach, numbered in the order of their least
	// positions as the elements of a Monoid are.
	cells      []cell
	rest, top  []int32
	number     []int32 // by slot; -1 for a cell not reached
	generators []cellGenerator
	losing     []bool // by slot
}

// A cellGenerator is a game whose cell is no product of those of earlier games.
type cellGenerator struct {
	game int
	multiplier
}

func (e *expansion) slot(c cell) int { return int(c.reading)*e.base.order + int(c.base) }

// A multiplier holds the rows of the tables that multiply by one cell.
type multiplier struct {
	bases    []Element
	readings []uint16
}

func (e *expansion) multiplier(c cell) multiplier {
	return multiplier{e.base.times(c.base), e.sums[int(c.reading)*e.readings:]}
}

func (m multiplier) of(c cell) cell { return cell{m.bases[c.base], m.readings[c.reading]} }

// cellBytes bounds the memory that one cell takes while it is merged.
const cellBytes = 80

// refine multiplies a trial by counters, gives each element the outcome of its
// least position, and merges the elements that no multiplier tells apart.
func refine(t trial, counters []counter, f *family, w *worker) (trial, error) {
	readings := readingsOf(counters)
	if readings > maxReadings {
		return trial{}, errTooLarge
	}
	bytes := int64(readings) * (int64(t.monoid.order)*cellBytes + 2*int64(readings))
	after := func(work int) error { return w.after(work, t.monoid.bytes+bytes) }
	if err := after(0); err != nil {
		return trial{}, err
	}
	e, err := expand(t, counters, after)
	if err == nil {
		err = e.label(f, after)
	}
	if err != nil {
		return trial{}, err
	}
	return e.merged(after)
}

// expand lists the cells that positions reach.
func expand(t trial, counters []counter, after func(work int) error) (*expansion, error) {
	readings := readingsOf(counters)
	e := &expansion{base: t.monoid, readings: readings, sums: readingSums(counters)}
	e.setImages(t.images, counters)
	e.number = slices.Repeat([]int32{-1}, readings*t.monoid.order)
	e.number[0], e.cells, e.rest, e.top = 0, []cell{{}}, []int32{0}, []int32{-1}
	for game, g := range e.images {
		if e.number[e.slot(g)] >= 0 {
			continue
		}
		times := e.multiplier(g)
		for i := 0; i < len(e.cells); i++ {
			if c := times.of(e.cells[i]); e.number[e.slot(c)] < 0 {
				e.number[e.slot(c)] = int32(len(e.cells))
				e.cells, e.rest, e.top = append(e.cells, c), append(e.rest, int32(i)), append(e.top, int32(len(e.generators)))
			}
		}
		e.generators = append(e.generators, cellGenerator{game, times})
		if err := after(len(e.cells)); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// setImages gives each counted game its counter and nothing else, so that what the
// trial knows of the other games is carried over to every number of its copies.
// Any other game keeps its word in the generators. It mostly has that word in the
// larger quotient too, and would otherwise have to be mended by itself.
func (e *expansion) setImages(images []Element, counters []counter) {
	own, unit := map[int]cell{}, 1
	for _, c := range counters {
		own[c.game] = cell{reading: uint16(unit)}
		unit *= c.size()
	}
	letters := make([]multiplier, len(e.base.generators))
	for i, g := range e.base.generators {
		letter, counted := own[g.game]
		if !counted {
			letter = cell{base: g.image}
		}
		letters[i] = e.multiplier(letter)
	}
	e.images = make([]cell, len(images))
	for game, x := range images {
		c, counted := own[game]
		for ; !counted && x != 0; x = e.base.rest[x] {
			c = letters[e.base.top[x]].of(c)
		}
		e.images[game] = c
	}
}

// label calls a cell losing if no option of its least position is.
func (e *expansion) label(f *family, after func(work int) error) error {
	options := make([][]multiplier, len(e.generators))
	listed := make([]int32, len(e.number)) // by slot: the last generator, from 1, to list it
	for i, g := range e.generators {
		for option, err := range f.options(g.game) {
			if err == nil {
				err = after(1 + len(option))
			}
			if err != nil {
				return err
			}
			var c cell
			for _, part := range option {
				c = e.multiplier(e.images[part]).of(c)
			}
			if listed[e.slot(c)] != int32(i+1) {
				listed[e.slot(c)] = int32(i + 1)
				options[i] = append(options[i], e.multiplier(c))
			}
		}
	}
	e.losing = make([]bool, len(e.number))
	for i := 1; i < len(e.cells); i++ {
		e.losing[e.slot(e.cells[i])] = !e.hasLosingOption(int32(i), options)
		if err := after(len(options[e.top[i]])); err != nil {
			return err
		}
	}
	return nil
}

// hasLosingOption tries the moves in each game of the least position of cell i.
func (e *expansion) hasLosingOption(i int32, options [][]multiplier) bool {
	previous := int32(-1)
	for at := i; at != 0; previous, at = e.top[at], e.rest[at] {
		if e.top[at] == previous {
			continue
		}
		others := e.cells[e.rest[at]]
		for passed := i; passed != at; passed = e.rest[passed] {
			others = e.generators[e.top[passed]].of(others)
		}
		for _, option := range options[e.top[at]] {
			if e.losing[e.slot(option.of(others))] {
				return true
			}
		}
	}
	return false
}
