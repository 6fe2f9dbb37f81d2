package graphfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// The doubts here are of a table as a whole. Naming the format settles them.

// doubt returns what else the whole table may be, or nil.
func (e *edgeList) doubt(record Record) error {
	return cmp.Or(e.doubtOfNumbering(), e.doubtOfZeros(record), e.doubtOfNames(record), e.doubtOfEmptyCells(record), e.doubtOfPairs(), e.doubtOfMeasures(), e.doubtOfSections(), e.doubtOfHubs())
}

// doubtOfNumbering is of three columns of numbers, the first of which may not be an end.
func (e *edgeList) doubtOfNumbering() error {
	if e.weight < 0 || len(e.rows) < 2 || !every(e.rows, func(r row) bool {
		second, third := e.at(r, e.ends[1]), e.at(r, e.weight)
		return !r.is(attributed) && e.kinds[second] == wholeKind && e.kinds[third] == wholeKind && second != third
	}) {
		return nil
	}
	isLabel := func(r row) bool { return e.kinds[e.at(r, e.ends[0])] != wholeKind && e.isOnce(e.at(r, e.ends[0])) }
	if !e.isNumbering(e.ends[0]) && !every(e.rows, isLabel) {
		return nil
	}
	return fault.Invalidf("its first column may number the rows, or its last may hold weights; add a header such as id,from,to or from,to,weight")
}

// doubtOfZeros is of a column that may say which of the pairs are joined.
func (e *edgeList) doubtOfZeros(record Record) error {
	columns := e.columnsWhere(func(column int) bool {
		return weightHeading.MatchString(e.headings[column]) && !slices.Contains(e.ends[:], column) && column > 0
	})
	if e.weight >= 0 {
		columns = append(columns, e.weight)
	}
	for _, column := range columns {
		says := func(r row, answers ...string) bool {
			return slices.Contains(answers, strings.ToLower(e.texts[e.at(r, column)]))
		}
		zero := slices.IndexFunc(e.rows, func(r row) bool { return says(r, "0", "false", "no") })
		if zero >= 0 && (isComplete(record.Graph) || every(e.rows, func(r row) bool { return says(r, "0", "1", "false", "true", "no", "yes", "") })) {
			return e.errorf(e.rows[zero], "may be an edge of weight 0, or say that there is no edge; delete the rows that are no edges")
		}
	}
	return nil
}

// doubtOfNames is of a name that may stand for none, or for a whole edge.
func (e *edgeList) doubtOfNames(record Record) error {
	hasNumbers := slices.ContainsFunc(record.Names, func(name string) bool { return e.kinds[e.find(name)].isNumber() })
	for _, r := range e.rows {
		for _, w := range e.namesOf(r) {
			switch name := e.texts[w]; {
			case e.kinds[w] == wholeKind || e.isHeader(r):
			case slices.Contains([]string{"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "None", "NULL", "null"}, name):
				return e.errorf(r, "has %s, which may be a missing value; leave the cell empty for a lone pin", name)
			case hasNumbers && e.kinds[w] == pairKind:
				return e.errorf(r, "has %s, which may be an edge or a name", fault.Quote(name))
			case hasNumbers && e.kinds[w] == wordKind && strings.Trim(name, "0123456789 :.,;-") == "":
				return e.errorf(r, "has %s, which may be several numbers or a name", fault.Quote(name))
			}
		}
	}
	return nil
}

// doubtOfEmptyCells is of a row without a second name, which may have been lost. A
// pin with edges needs no row of its own, unless every pin has one.
func (e *edgeList) doubtOfEmptyCells(record Record) error {
	isLone := func(r row) bool { return e.at(r, e.ends[1]) == emptyWord }
	lone := countFunc(e.rows, isLone)
	switch {
	case lone == 0 || !e.delimited && e.header == nil:
		return nil
	case record.Graph.Size() == 0, e.header == nil && lone > 2 && every(e.rows[1:], func(r row) bool { return r.is(openEnded) }):
		return fault.Invalidf("its second column is empty, so its edges may have been lost")
	}
	listed := map[word]bool{}
	for _, r := range e.rows {
		if isLone(r) {
			listed[e.at(r, e.ends[0])] = true
		}
	}
	lost := slices.IndexFunc(e.rows, func(r row) bool {
		if !isLone(r) || e.isHeader(r) {
			return false
		}
		hasEdges := len(record.Graph.Neighbours(e.pins[e.at(r, e.ends[0])]-1)) > 0
		return hasEdges && len(listed) < len(record.Names)
	})
	if lost < 0 {
		return nil
	}
	return e.errorf(e.rows[lost], "may be a lone pin, or an edge that has lost its second name")
}

// doubtOfPairs is of a column that may hold whole edges, beside one of notes.
func (e *edgeList) doubtOfPairs() error {
	for i, column := range e.ends {
		if e.header == nil && every(e.rows, func(r row) bool {
			return e.kinds[e.at(r, column)] == pairKind && e.kinds[e.at(r, e.ends[1-i])] != pairKind
		}) {
			return e.errorf(e.rows[0], "may be two names, or an edge and a note")
		}
	}
	return nil
}

// doubtOfMeasures is of a table of numbers with fractions, none of which recurs.
func (e *edgeList) doubtOfMeasures() error {
	fraction := slices.IndexFunc(e.rows, func(r row) bool {
		return e.kinds[e.at(r, e.ends[0])] == decimalKind || e.kinds[e.at(r, e.ends[1])] == decimalKind
	})
	if fraction < 0 || !every(e.rows, e.isApart) {
		return nil
	}
	return e.errorf(e.rows[fraction], "may be an edge, or measurements")
}

// doubtOfSections is of a list of labelled nodes above the edges, as in the Trivial Graph Format.
func (e *edgeList) doubtOfSections() error {
	at := strings.Index(e.body(), "\n#\n")
	if at < 0 {
		return nil
	}
	number := e.firstLine().number + strings.Count(e.body()[:at], "\n") + 1
	above := slices.IndexFunc(e.rows, func(r row) bool { return int(r.number) > number })
	if above <= 0 || !every(e.rows[:above], func(r row) bool { return r.width() == 2 && e.isOnce(e.at(r, 1)) && !e.isOnce(e.at(r, 0)) }) {
		return nil
	}
	return e.line(number).errorf("may end a list of nodes and their labels, which are no edges")
}

// doubtOfHubs is of a list in which comments name pins, as in LGL, where the lines
// below "# a" are the neighbours of a and their weights.
func (e *edgeList) doubtOfHubs() error {
	var hubs []line
	for l := range e.allLines() {
		name, isComment := strings.CutPrefix(l.text, "# ")
		if isComment && e.pins[e.find(name)] > 0 {
			hubs = append(hubs, l)
		}
		if len(hubs) == 2 {
			return hubs[0].errorf("may be a comment, or name the pin whose neighbours follow")
		}
	}
	return nil
}
