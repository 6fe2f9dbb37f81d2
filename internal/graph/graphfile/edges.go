package graphfile

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// A row is a line of an edge list, cut into fields.
type row struct {
	line
	fields []string
	spaced bool // nothing but blanks separates the fields
}

var (
	// What follows an edge and is no part of it: a comment, or attributes as NetworkX writes them.
	trailer = regexp.MustCompile(`\s(#\s.*|#|//.*|\{.*\}\s*)$`)
	// A tab beside a comma or semicolon only lines the fields up.
	paddingTab = regexp.MustCompile(`[,;] *\t|\t *[,;]`)
	// Two names and a dash or an arrow: 1-2, a -- b.
	dashed = regexp.MustCompile(`^(?:([\pL\pN_]+)(?:--?|–|->)([\pL\pN_]+)|(\S+) +(?:--?|–|->) +(\S+))$`)
)

// cut splits a line at its tabs, semicolons, commas or bars, or else at its blanks.
func cut(l line) (row, error) {
	text := l.text
	if strings.ContainsAny(text, "#/{") {
		text = trailer.ReplaceAllString(text, "")
	}
	text = strings.TrimLeft(strings.TrimRight(text, " \t,;"), " ")
	if strings.Contains(text, "\t") && paddingTab.MatchString(text) {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if n := len(text); n > 1 && (text[0] == '(' && text[n-1] == ')' || text[0] == '[' && text[n-1] == ']') && !strings.ContainsAny(text[1:], "([") {
		text = text[1 : n-1]
	}
	r := row{line: l}
	separator := separatorOf(text)
	r.spaced = separator == ' ' && !strings.ContainsAny(l.text, `,;"`)
	switch {
	case separator == ' ' && !r.spaced && !strings.Contains(text, `"`): // one cell, and a separator after it
		r.fields = []string{text}
	case strings.Contains(text, `"`):
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		var err error
		if r.fields, err = reader.Read(); err != nil {
			return r, l.errorf("has a quotation mark out of place")
		}
	case r.spaced:
		r.fields = strings.Fields(text)
	default:
		r.fields = strings.Split(text, string(separator))
	}
	if separator == ' ' && strings.ContainsAny(text, "-–") && strings.Trim(l.text, ",\t") == l.text {
		if m := dashed.FindStringSubmatch(text); m != nil {
			r.fields = []string{m[1] + m[3], m[2] + m[4]}
		}
	}
	for i, field := range r.fields {
		r.fields[i] = canonicalName(field)
	}
	return r, nil
}

// separatorOf looks outside quotation marks.
func separatorOf(text string) rune {
	const separators = " |,;\t" // the later wins
	best, quoted := 0, false
	for i, r := range strings.TrimLeft(text, "\t") {
		if quoted = quoted != (r == '"'); !quoted && (i > 0 || r != '|') {
			best = max(best, strings.IndexRune(separators, r))
		}
	}
	return rune(separators[best])
}

// canonicalName spells alike the names that look alike, and 1, 01, 1.0 and 1e+0.
func canonicalName(name string) string {
	name = norm.NFKC.String(strings.Join(strings.Fields(name), " "))
	if strings.Contains(name, "+") { // as in 1.20E+01
		if x, err := strconv.ParseFloat(name, 64); err == nil {
			name = strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	if whole := strings.TrimSuffix(name, ".0"); isNumber(whole) {
		return whole[min(len(whole)-len(strings.TrimLeft(whole, "0")), len(whole)-1):]
	}
	return name
}

func hasEdge(text string) bool {
	r, err := cut(line{text: text})
	return err != nil || len(r.fields) > 1
}

// readEdges reads a list with two names on a line for an edge, or one for a lone pin.
func readEdges(all []line) (Record, error) {
	rows := make([]row, 0, len(all))
	for _, l := range all {
		r, err := cut(l)
		if err != nil {
			return Record{}, err
		}
		rows = append(rows, r)
	}
	table, err := findTable(rows)
	if err != nil {
		return Record{}, err
	}
	var record Record
	var edges []graph.Edge
	numbers, spellings := map[string]int32{}, spellings{}
	namesHaveBlanks := false
	for _, r := range table.rows {
		names, err := table.names(r)
		if err != nil {
			return Record{}, err
		}
		var edge graph.Edge
		for end, name := range names {
			if _, known := numbers[name]; !known {
				if err := spellings.add(r, name); err != nil {
					return Record{}, err
				}
				numbers[name] = int32(len(record.Names))
				record.Names = append(record.Names, name)
				namesHaveBlanks = namesHaveBlanks || strings.Contains(name, " ")
			}
			edge[end] = numbers[name]
		}
		if len(names) == 2 {
			edges = append(edges, edge)
		}
		if err := graph.CheckSize(int64(len(record.Names)), int64(len(edges))); err != nil {
			return Record{}, r.wrap(err)
		}
	}
	if at := slices.IndexFunc(table.rows, func(r row) bool { return r.spaced && len(r.fields) > 1 }); at >= 0 && namesHaveBlanks {
		return Record{}, table.rows[at].errorf("may be one name or two, since other names have blanks; add a comma")
	}
	record.Graph = graph.New(len(record.Names), edges)
	return record, table.checkFirstRow(record)
}

// spellings holds the names so far, by what a slip of the hand leaves of them.
type spellings map[string]string

// add refuses a new name that may be an earlier one, mistyped. Short names are
// exempt: a and A are often meant to differ.
func (s spellings) add(r row, name string) error {
	if name[0] == '#' && spreadsheetError.MatchString(name) {
		return r.errorf("has a spreadsheet's error in place of a name")
	}
	if !isWord(name) {
		return nil
	}
	plain := strings.ToLower(strings.TrimSuffix(name, "."))
	if earlier, clash := s[plain]; clash {
		return r.errorf("has %s, which may or may not be the pin %s; spell them alike, or further apart", fault.Quote(name), fault.Quote(earlier))
	}
	s[plain] = name
	return nil
}

// names returns the ends of a row's edge, or its lone pin, or nothing if the row
// repeats the header.
func (t table) names(r row) ([]string, error) {
	switch {
	case slices.Equal(r.fields, t.header):
		return nil, nil
	case t.header == nil && len(r.fields) > t.ends[1]+1:
		return nil, r.errorf("has %d fields, but an edge is two names; other columns need a header row, such as from,to,weight", len(r.fields))
	case t.header != nil && len(r.fields) > len(t.header):
		return nil, r.errorf("has %d fields, but the header has %d", len(r.fields), len(t.header))
	case len(r.fields) <= t.ends[0] || r.fields[t.ends[0]] == "":
		return nil, r.errorf("lacks its first name")
	case slices.ContainsFunc(r.fields, func(name string) bool { return strings.ContainsFunc(name, unicode.IsControl) }):
		return nil, r.errorf("has a control character")
	case len(r.fields) <= t.ends[1] || r.fields[t.ends[1]] == "":
		return []string{r.fields[t.ends[0]]}, nil
	case r.fields[t.ends[0]] == r.fields[t.ends[1]]:
		return nil, r.errorf("joins a pin to itself")
	}
	return []string{r.fields[t.ends[0]], r.fields[t.ends[1]]}, nil
}
