package graphfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Any line of two words would pass for an edge. The checks here refuse the rows that
// read as well as something else: titles, counts, totals, notes and missing values.

// namesOf returns the ends of a row's edge, or its lone pin.
func (e *edgeList) namesOf(r row) []word {
	if to := e.at(r, e.ends[1]); to != emptyWord {
		return []word{e.at(r, e.ends[0]), to}
	}
	return []word{e.at(r, e.ends[0])}
}

// isOnce reports whether just one row has a name.
func (e *edgeList) isOnce(w word) bool { return e.pins[w] > 0 && e.degrees[e.pins[w]-1] == 1 }

func (e *edgeList) isApart(r row) bool {
	return !slices.ContainsFunc(e.namesOf(r), func(w word) bool { return !e.isOnce(w) })
}

// isOddOneOut reports whether a row has a name that is no number, and no other row has.
func (e *edgeList) isOddOneOut(r row, record Record) bool {
	own := 0
	for _, w := range e.namesOf(r) {
		if e.kinds[w] != wholeKind && e.isOnce(w) {
			own++
		}
	}
	return own > 0 && len(e.rows) > 1 && own == countFunc(record.Names, func(name string) bool { return !isWhole(name) })
}

func countFunc[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// checkBlanks refuses a row whose blank may be part of a name.
func (e *edgeList) checkBlanks(record Record) error {
	namesHaveBlanks := slices.ContainsFunc(record.Names, func(name string) bool { return strings.Contains(name, " ") && !isGroup(name) })
	if !namesHaveBlanks && !e.delimited && !e.rows[len(e.rows)-1].is(paired) && !e.rows[0].is(paired) {
		return nil
	}
	for _, r := range e.rows {
		names := e.namesOf(r)
		hasNewWord := slices.ContainsFunc(names, func(w word) bool { return e.isOnce(w) && isWord(e.texts[w]) })
		if r.is(spaced) && len(names) > 1 && (namesHaveBlanks || hasNewWord) && !e.isHeader(r) {
			return e.errorf(r, "may be one name or two, or a note; add a comma, or start it with # to skip it")
		}
		if len(names) == 1 && e.mayBeTwoNames(e.texts[names[0]]) && e.isOnce(names[0]) {
			return e.errorf(r, "may be one name or two; put a comma between two")
		}
	}
	return nil
}

func (e *edgeList) mayBeTwoNames(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '-' || r == ',' })
	return len(parts) == 2 && slices.ContainsFunc(parts, func(part string) bool { return e.pins[e.find(part)] > 0 })
}

// checkSeparators refuses a row that was cut at a stray tab or semicolon, and not
// where the other rows are.
func (e *edgeList) checkSeparators(Record) error {
	const stronger = tabbed | semicoloned
	for _, r := range e.rows {
		if !r.is(stronger) || !slices.ContainsFunc(e.of(r), func(w word) bool { return strings.ContainsAny(e.texts[w], ",; ") }) {
			continue
		}
		for _, other := range [...]row{e.sheet.rows[0], e.rows[0], e.rows[len(e.rows)-1]} {
			if other.width() > 1 && other.style&stronger != r.style&stronger && !(other == e.sheet.rows[0] && e.header != nil && !e.isHeader(other)) {
				return e.errorf(r, "has a tab or semicolon that line %d lacks, so its names are unclear; separate all lines alike", other.number)
			}
		}
	}
	return nil
}

// checkFirstRow refuses a list without a known header if its first row reads as
// well as a title, a header or counts as it does as part of the graph.
func (e *edgeList) checkFirstRow(record Record) error {
	if e.header != nil {
		return nil
	}
	first := e.rows[0]
	names := e.namesOf(first)
	name, apart := e.texts[names[0]], e.isApart(first)
	var doubt string
	switch below := strconv.Itoa(len(e.rows) - 1); {
	case len(names) == 1 && apart && (name == below && len(e.rows) > 2 && e.rows[1].width() > 1 || isWord(name)),
		len(names) == 1 && e.countsPins(name, record) && (apart || name != strconv.Itoa(len(record.Names))):
		doubt = "a title or a count, or a lone pin"
	case len(names) == 1:
		return nil
	case e.texts[names[1]] == below && len(e.rows) > 2 && e.countsPins(name, record):
		doubt = "the counts of pins and edges, or an edge"
	case len(e.rows) == 1 && e.ends[0] > 0 && first.is(semicoloned):
		doubt = "a code in some other format, or an edge"
	case apart && e.mayBeHeadings(names, record):
		doubt = "a header, or an edge apart from the rest"
	case isWord(name) && e.isOddOneOut(first, record) && len(e.rows) > 2:
		doubt = "a title, or an edge"
	default:
		return nil
	}
	return e.errorf(first, "may be %s; start it with # to skip it, or put the header from,to above it to keep it", doubt)
}

// countsPins reports whether the pins below the first row are numbers up to count.
func (e *edgeList) countsPins(count string, record Record) bool {
	most, err := strconv.Atoi(count)
	last := e.texts[e.at(e.rows[0], e.rows[0].width()-1)]
	return err == nil && !slices.ContainsFunc(record.Names, func(name string) bool {
		n, err := strconv.Atoi(name)
		return err != nil || n > most && name != last
	})
}

// mayBeHeadings takes the names of a first row that is apart from the rest.
func (e *edgeList) mayBeHeadings(names []word, record Record) bool {
	from, to := e.texts[names[0]], e.texts[names[1]]
	others := record.Names[2:]
	if endHeading.MatchString(strings.ToLower(from)) && endHeading.MatchString(strings.ToLower(to)) {
		return true // node1,node2 above node3,node4
	}
	if record.Graph.Size() < 2 || isWhole(from) || isGroup(from) {
		return false
	}
	isAlone := countFunc(e.rows, func(r row) bool { return len(e.namesOf(r)) == 2 && e.isApart(r) }) == 1
	switch {
	case !isWord(from) && !isWord(to) && !slices.ContainsFunc(others, func(name string) bool { return !isWord(name) }):
		return true // letters above words
	case isWord(from) && isWord(to) && !slices.ContainsFunc(others, isWord):
		return true // words above letters
	case isWord(from) && isWord(to):
		series := numberedName.FindStringSubmatch(from)
		return isAlone && (series == nil || !slices.ContainsFunc(others, func(name string) bool { return strings.HasPrefix(name, series[1]) }))
	}
	sharesLetter := slices.ContainsFunc(others, func(name string) bool { return len(from) > 1 && name[0] == from[0] })
	return isAlone && !sharesLetter && shortHeading.MatchString(strings.ToLower(from)) && shortHeading.MatchString(strings.ToLower(to))
}

// summary matches the first cell of a row that a spreadsheet adds to the data.
var summary = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|summe|gesamt|count|average|mean)\b`)

// checkStrayRows refuses totals, notes and the titles of further sections.
func (e *edgeList) checkStrayRows(record Record) error {
	const lastRows = 3
	asked := false // isOddOneOut goes through all names, and holds for one row at most
	for i, r := range e.rows {
		names := e.namesOf(r)
		if i > 0 && i >= len(e.rows)-lastRows && e.ends[0] > 0 && e.lacksItsNumber(i) {
			return e.errorf(r, "may be a total or a note, as it does not begin as the rows above do; start it with # to skip it")
		}
		if e.kinds[names[0]] == wholeKind && (len(names) == 1 || e.kinds[names[1]] == wholeKind) || e.isHeader(r) {
			continue
		}
		name, atEnd := e.texts[names[0]], i >= len(e.rows)-lastRows
		isTotal := e.isOnce(names[0]) && (len(names) == 2 && e.kinds[names[1]].isNumber() || len(names) == 1 && atEnd) && summary.MatchString(name)
		isNote := len(names) == 1 && (isWord(name) || isNumber(name) || isGroup(name)) || i == len(e.rows)-1 && i > 1 && (isWord(name) || e.isApart(r) && isWord(e.texts[names[len(names)-1]]) || e.texts[names[len(names)-1]] == "rows")
		isNote = isNote && !asked
		if isNote {
			asked, isNote = true, e.isOddOneOut(r, record)
		}
		if isTotal || isNote {
			return e.errorf(r, "may be a total or a note, or part of the graph; start it with # to skip it, or give its pins names like the others' to keep it")
		}
	}
	return nil
}

// lacksItsNumber takes a row whose first cell is no end of an edge, and reports whether
// it is a summary's, or no number though all above are.
func (e *edgeList) lacksItsNumber(i int) bool {
	first := e.at(e.rows[i], 0)
	isNumbered := func(r row) bool { return e.kinds[e.at(r, 0)] == wholeKind }
	return summary.MatchString(e.texts[first]) || !isNumbered(e.rows[i]) && !e.isHeader(e.rows[i]) && len(e.namesOf(e.rows[i])) == 2 && every(e.rows[:i], isNumbered)
}

// checkComments refuses a comment that may be an edge whose first name begins with #.
func (e *edgeList) checkComments(record Record) error {
	isPin := func(name string) bool { return e.pins[e.find(canonicalName(name))] > 0 }
	isMarked := func(name string) bool {
		return len(name) > 1 && (name[0] == '#' || name[0] == '%') && name[1] != ' ' && name[1] != name[0]
	}
	if !strings.ContainsAny(e.text, "#%") {
		return nil
	}
	someAreMarked := slices.ContainsFunc(record.Names, isMarked)
	numbersOnly := !slices.ContainsFunc(record.Names, func(name string) bool { return !isWhole(name) })
	for l := range e.allLines() {
		text := strings.TrimSpace(start(l.text))
		if !isMarked(strings.TrimPrefix(text, `"`)) || !l.isComment() {
			continue
		}
		fields, how, _ := e.cut(text)
		isEdge := len(fields) >= 2 && len(fields) <= max(e.rows[0].width(), 2) && fields[0] != "" && (how&spaced != 0) == e.rows[0].is(spaced)
		switch {
		case someAreMarked, isEdge && isMarked(fields[1]):
		case !isEdge, isPin(fields[0][1:]), endHeading.MatchString(strings.ToLower(fields[0][1:])): // an edge or a header, commented out
			continue
		case !isPin(fields[1]) && (numbersOnly || how&spaced != 0):
			continue
		}
		return l.errorf("may be a comment, or have a name that begins with %s; put a blank after that sign, or the name in quotation marks", strings.TrimPrefix(text, `"`)[:1])
	}
	return nil
}
