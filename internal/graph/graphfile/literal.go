package graphfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// A term is a value as Python, Sage, Mathematica, MATLAB or JSON prints it.
type term struct {
	shape shape
	text  string // of a word or a string; the name before a list, as in Graph[...]
	items []term
}

type shape uint8

const (
	wordTerm   shape = iota // a number or a symbol
	stringTerm              // without its quotes
	listTerm                // in any brackets
	linkTerm                // two items and a dash or an arrow
	entryTerm               // two items and a colon or an equals sign
)

const (
	maxDepth     = 100 // of brackets, subgraphs and elements
	bytesPerTerm = 128
)

var errTooDeep = fault.Limitf("it is nested more than %d deep", maxDepth)

var (
	// An assignment, which is dropped; then a name, and a bracket.
	literalOpening = regexp.MustCompile(`^\s*([\pL_]\w*\s*:?=\s*)?([\pL_][\w.]*)?[(\[{]`)
	literalLink    = regexp.MustCompile(`^\s*(?:` + dashes + `)`)
	literalWord    = regexp.MustCompile(`^(?:[-+]?[\d.]+[eE][-+]\d+|[-+]?[\pL\pN_.$]+)`)
)

// isLiteral reports whether the whole text is one list, other than a single pair.
func (d *document) isLiteral() bool {
	first := d.firstLine()
	opening := literalOpening.FindStringSubmatch(start(first.text))
	if opening == nil {
		return false
	}
	list := strings.TrimRight(first.text[len(opening[0])-1:], "; \t")
	if _, balanced := mask(list); !balanced {
		return true
	}
	for l := range d.lines() {
		if l.number > first.number {
			return false
		}
	}
	return isGroup(list) && (strings.ContainsAny(list[1:], "([{:;<>\\–—↔\uf3d4") || strings.Count(list, "-") > 1 || len(list) == 2)
}

// asLiteral parses the text, once, and removes wrappers such as array(...).
func (d *document) asLiteral() (term, error) {
	return d.literal.get(func() (term, error) {
		var text strings.Builder
		if err := d.hold(2 * bytesPerCharacter * int64(len(d.text))); err != nil {
			return term{}, err
		}
		for l := range d.allLines() {
			if !l.isComment() {
				text.WriteString(l.text)
			}
			text.WriteByte('\n')
		}
		p := literalParser{builder: d.newBuilder(), rest: text.String()}
		if json.Valid([]byte(p.rest)) {
			decoder := json.NewDecoder(strings.NewReader(p.rest))
			decoder.UseNumber()
			whole := p.jsonTerm(decoder, 0)
			return whole, p.err
		}
		p.at = 1
		whole := p.term(0)
		if whole.shape == entryTerm {
			whole = whole.items[1]
		}
		p.skip(" \t\n;")
		if p.rest != "" {
			p.failf("%s follows the end of the list", p.ahead())
		}
		return unwrapped(whole), p.err
	})
}

// wrappers are the names around a list that change nothing.
var wrappers = []string{"graph", "edgeview", "edgedataview", "edgesview", "array", "matrix", "list", "set", "frozenset", "dict", "adjacencyview", "int64", "int32", "float64"}

func unwrapped(t term) term {
	for t.shape == listTerm && t.text != "" && len(t.items) > 0 {
		isOnly := len(t.items) == 1 || len(t.items) == 2 && t.items[1].shape == entryTerm && t.items[1].items[0].text == "dtype"
		if !isOnly || !slices.Contains(wrappers, strings.ToLower(t.text[strings.LastIndex(t.text, ".")+1:])) {
			break
		}
		t = t.items[0]
	}
	return t
}

// A literalParser borrows a builder for its way with errors and memory.
type literalParser struct {
	*builder
	rest string
}

// jsonTerm reads a value of a text that is valid JSON.
func (p *literalParser) jsonTerm(decoder *json.Decoder, depth int) term {
	p.enter(depth)
	if p.err != nil {
		return term{}
	}
	token, _ := decoder.Token()
	switch token := token.(type) {
	case string:
		return term{shape: stringTerm, text: token}
	case nil:
		return term{text: "null"}
	case json.Delim:
		list := term{shape: listTerm}
		for p.err == nil && decoder.More() {
			item := p.jsonTerm(decoder, depth+1)
			if token == '{' {
				item = term{shape: entryTerm, items: []term{item, p.jsonTerm(decoder, depth+1)}}
			}
			list.items = append(list.items, item)
		}
		decoder.Token() // the closing bracket
		return list
	}
	return term{text: fmt.Sprint(token)}
}

func (p *literalParser) enter(depth int) {
	p.fail(p.hold(bytesPerTerm))
	if depth > maxDepth {
		p.fail(errTooDeep)
	}
}

func (p *literalParser) take(length int) string {
	taken := p.rest[:length]
	p.rest, p.at = p.rest[length:], p.at+strings.Count(taken, "\n")
	return taken
}

func (p *literalParser) skip(characters string) string {
	return p.take(len(p.rest) - len(strings.TrimLeft(p.rest, characters)))
}

func (p *literalParser) ahead() string {
	text, _, _ := strings.Cut(p.rest, "\n")
	return fault.Quote(text)
}

// near is as much of the rest as a word or a dash can be, which keeps a match quick.
func (p *literalParser) near() string { return p.rest[:min(len(p.rest), 256)] }

// term reads a value, and what a dash or a colon joins to it.
func (p *literalParser) term(depth int) term {
	left := p.value(depth)
	if p.err != nil || p.rest == "" || strings.IndexByte(",)]}", p.rest[0]) >= 0 {
		return left
	}
	link := literalLink.FindString(p.near())
	isSign := strings.HasSuffix(link, " -") && !strings.HasPrefix(p.rest[len(link):], " ")
	if link != "" && !isSign {
		p.take(len(link))
		return term{shape: linkTerm, items: []term{left, p.value(depth)}}
	}
	if next := strings.TrimLeft(p.rest, " \t"); strings.HasPrefix(next, ":") || strings.HasPrefix(next, "=") {
		p.skip(" \t:=")
		return term{shape: entryTerm, items: []term{left, p.term(depth + 1)}}
	}
	return left
}

func (p *literalParser) value(depth int) term {
	p.enter(depth)
	p.skip(" \t\n")
	switch {
	case p.err != nil:
		return term{}
	case p.rest == "":
		p.at = 0
		p.failf("the list is cut short")
		return term{}
	case p.rest[0] == '"' || p.rest[0] == '\'':
		return p.quoted()
	}
	word := p.take(len(literalWord.FindString(p.near())))
	if p.rest != "" && closerOf(p.rest[0]) != 0 && !isNumber(word) {
		return term{shape: listTerm, text: word, items: p.items(depth)}
	}
	if word == "" || len(word) >= 250 {
		p.failf("%s is not a name, a number or a list", p.ahead())
	}
	return term{text: word}
}

func (p *literalParser) quoted() term {
	quote := p.take(1)[0]
	var text []rune
	for p.rest != "" && p.rest[0] != quote && p.rest[0] != '\n' {
		r, _, rest, err := strconv.UnquoteChar(p.rest, quote)
		p.fail(p.hold(2 * bytesPerCharacter))
		if err != nil || p.err != nil {
			break
		}
		text, p.rest = append(text, r), rest
	}
	if p.rest == "" || p.take(1)[0] != quote {
		p.failf("a string has no closing quotation mark")
	}
	return term{shape: stringTerm, text: string(text)}
}

// items reads a list from its opening bracket on. Either commas or blanks separate
// the items. Semicolons end the rows of a matrix, which become lists.
func (p *literalParser) items(depth int) (items []term) {
	closer := closerOf(p.take(1)[0])
	var rows []term
	commas, blanks := false, false
	for p.skip(" \t\n"); p.err == nil && (p.rest == "" || p.rest[0] != closer); p.skip(" \t\n") {
		items = append(items, unwrapped(p.term(depth+1)))
		p.skip(" \t\n")
		switch {
		case strings.HasPrefix(p.rest, ","):
			commas = true
			p.take(1)
		case strings.HasPrefix(p.rest, ";"):
			rows, items = append(rows, term{shape: listTerm, items: items}), nil
			p.take(1)
		case p.rest != "" && p.rest[0] != closer:
			blanks = true
		}
		if commas && blanks {
			p.failf("a comma is missing in a list; put a name with blanks in quotation marks")
		}
	}
	if p.err == nil {
		p.take(1)
	}
	if rows != nil && items != nil {
		return append(rows, term{shape: listTerm, items: items})
	}
	return append(rows, items...)
}

// isPlainList reports whether a term is a list without a name before it.
func (t term) isPlainList() bool { return t.shape == listTerm && t.text == "" }

// isDictionary reports whether a term is a list of one entry or more.
func (t term) isDictionary() bool {
	return t.isPlainList() && len(t.items) > 0 && !slices.ContainsFunc(t.items, func(item term) bool { return item.shape != entryTerm })
}

// lookUp returns a dictionary's value for the first of the keys that it has.
func (t term) lookUp(keys ...string) (value term, found bool) {
	for _, key := range keys {
		for _, item := range t.items {
			if item.shape == entryTerm && strings.EqualFold(item.items[0].text, key) {
				return item.items[1], true
			}
		}
	}
	return term{}, false
}

// name returns a term as the name of a pin, or "" if it cannot be one.
func (t term) name() string {
	switch {
	case t.shape == stringTerm:
		return t.text
	case t.shape == wordTerm && strings.Trim(t.text, ".") != "" && !slices.Contains([]string{"None", "null", "Null", "nan", "NaN"}, t.text):
		return canonicalName(t.text)
	case !t.isPlainList():
		return ""
	}
	names := make([]string, len(t.items))
	for i, item := range t.items {
		names[i] = item.name()
		if names[i] == "" {
			return ""
		}
		if item.shape == stringTerm && strings.ContainsAny(item.text, `,()"`) {
			names[i] = strconv.Quote(item.text)
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}
