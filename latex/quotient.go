package latex

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/misere"
)

// Quotient writes a game's misère quotient q: its presentation, its P-set, and a table
// of the map from heaps. A partial quotient is called so.
//
// The table goes to the end of the first period, or of a partial quotient, but not past
// heap limit; a limit of 0 means none. More than 2^20 heaps are refused with
// [kayles.ErrLimit].
func Quotient(w io.Writer, game kayles.Game, q misere.Quotient, limit int64) error {
	p, err := newPage(w)
	if err != nil {
		return err
	}
	if err := rule.CheckHeap(limit); err != nil {
		return err
	}
	if q.Order == 0 {
		return fault.Invalidf("the quotient is empty; give one that a misere.Solver has computed")
	}
	whole := q.Heap
	if q.Status == kayles.Proved {
		whole = q.Preperiod + q.Period - 1
	}
	last := whole
	if limit > 0 {
		last = min(last, limit)
	}
	images, err := imageGrid(q, last)
	if err != nil {
		return err
	}

	writePresentation(p, game, q)
	p.printf("\\noindent A position is lost if the product of its heaps' images $\\Phi(n)$ lies in $\\mathcal{P}$.\n")
	if q.Status == kayles.Proved {
		p.printf("It is proved that ${\\Phi(n + %d)} = \\Phi(n)$ for all $n \\ge %d$.\n", q.Period, q.Preperiod)
	}
	if last < whole {
		p.printf("The table leaves out the heaps from %d to %d.\n", last+1, whole)
	}
	images.write(p)
	return p.Flush()
}

func writePresentation(p page, game kayles.Game, q misere.Quotient) {
	if q.Status == kayles.Proved {
		p.printf("\\noindent The mis\\`ere quotient of %s\n", title(game))
	} else {
		p.printf("\\noindent The partial mis\\`ere quotient of %s, for heaps up to %d only,\n", title(game), q.Heap)
	}
	p.printf("is the commutative monoid $\\mathcal{Q}$ of order %d, with the P-set $\\mathcal{P}$ of size %d.\n", q.Order, q.LosingOrder)

	var generators, relations, losing []string
	for _, g := range q.Generators() {
		generators = append(generators, word(g.Name))
	}
	for _, r := range q.Relations() {
		relations = append(relations, "{"+word(r.Left)+" = "+word(r.Right)+"}") // braces keep it on one line
	}
	for _, x := range q.Losing() {
		losing = append(losing, word(x.String()))
	}
	const comma = ",\\ \\allowbreak\n"
	p.printf("\\begin{quote}\\raggedright\n")
	p.printf("$\\mathcal{Q} = \\langle %s \\mid\n%s \\rangle$\n\n", strings.Join(generators, comma), strings.Join(relations, comma))
	p.printf("$\\mathcal{P} = \\{%s\\}$\n", strings.Join(losing, comma))
	p.printf("\\end{quote}\n")
}

// imageGrid returns the images of the heaps 0 to last.
func imageGrid(q misere.Quotient, last int64) (grid, error) {
	if last >= mostCells {
		return grid{}, fault.Limitf("the images of heaps 0 to %d are more than the %d that a LaTeX table may have", last, mostCells)
	}
	var g grid
	for heap := range last + 1 {
		image, err := q.Image(heap)
		if err != nil {
			return grid{}, err
		}
		spelt := image.String()
		g.add("$"+word(spelt)+"$", wordWidth(spelt))
	}
	g.foldBy(q.Period)
	return g, nil
}

// factor matches a generator and its power, such as b^2 or g27.
var factor = regexp.MustCompile(`([a-z])(\d*)(?:\^(\d+))?`)

// word sets a word in the generators as mathematics.
func word(spelt string) string {
	return factor.ReplaceAllStringFunc(spelt, func(text string) string {
		parts := factor.FindStringSubmatch(text)
		set, number, power := parts[1], parts[2], parts[3]
		if number != "" {
			set += fmt.Sprintf("_{%s}", number)
		}
		if power != "" {
			set += fmt.Sprintf("^{%s}", power)
		}
		return set
	})
}

// wordWidth is about the room that a word needs, with some to part it from the next.
func wordWidth(spelt string) float64 {
	const letterWidth, gap = 5.2, 3
	return letterWidth*float64(len(spelt)-strings.Count(spelt, "^")) + gap
}
