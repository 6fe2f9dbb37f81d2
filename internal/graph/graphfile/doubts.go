package graphfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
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
	if !namesHaveBlanks && !e.delimited {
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
	return len(parts) == 2 && slices.ContainsFunc(parts, func(part string) bool { return e.pins[e.words[part]] > 0 })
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
		if e.kinds[names[0]] == wholeKind && (len(names) == 1 || e.kinds[names[1]] == wholeKind) || e.isHeader(r) {
			continue
		}
		name, atEnd := e.texts[names[0]], i >= len(e.rows)-lastRows
		isTotal := e.isOnce(names[0]) && (len(names) == 2 && e.kinds[names[1]].isNumber() || len(names) == 1 && atEnd) && summary.MatchString(name)
		isNote := len(names) == 1 && (isWord(name) || isNumber(name) || isGroup(name)) || i == len(e.rows)-1 && i > 1 && (isWord(name) || e.isApart(r) || e.texts[names[len(names)-1]] == "rows")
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

// checkComments refuses a comment that may be an edge whose first name begins with #.
func (e *edgeList) checkComments(record Record) error {
	isPin := func(name string) bool { return e.pins[e.words[canonicalName(name)]] > 0 }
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

// doubt returns what else the whole table may be, or nil.
func (e *edgeList) doubt(record Record) error {
	return cmp.Or(e.doubtOfNumbering(), e.doubtOfZeros(record), e.doubtOfNames(record), e.doubtOfSections(), e.doubtOfHubs())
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
	hasNumbers := slices.ContainsFunc(record.Names, func(name string) bool { return e.kinds[e.words[name]].isNumber() })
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
		if isComment && e.pins[e.words[name]] > 0 {
			hubs = append(hubs, l)
		}
		if len(hubs) == 2 {
			return hubs[0].errorf("may be a comment, or name the pin whose neighbours follow")
		}
	}
	return nil
}
