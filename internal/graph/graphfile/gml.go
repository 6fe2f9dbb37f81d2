package graphfile

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

var (
	// Keys with plain values, such as Creator and Version, may come before the graph.
	gmlOpening = regexp.MustCompile(`^\s*(?:\w+\s+(?:"[^"]*"|[\d.]+)\s+)*graph\s*\[`)
	gmlKey     = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
)

func resemblesGML(d *document) bool { return gmlOpening.MatchString(d.opening()) }

// A gmlScanner reads the Graph Modelling Language: lists, in square brackets, of
// keys and their values.
type gmlScanner struct {
	*builder
	rest string
}

func readGML(d *document) (reading, error) {
	var found reading
	s := gmlScanner{builder: d.newBuilder(), rest: d.body()}
	s.at = d.firstLine().number
	s.list(0, func(key, value string) bool {
		if key != "graph" || value != "[" {
			return false
		}
		record, err := s.graph()
		if err != nil {
			s.err = err
			return true
		}
		found.records = append(found.records, record)
		at := s.at
		s.builder = d.newBuilder()
		s.at = at
		return true
	})
	return found, s.err
}

// token returns a bracket, a word, a string with its quotes, or "" at the end.
func (s *gmlScanner) token() string {
	for s.err == nil {
		s.take(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\n")))
		switch {
		case s.rest == "":
			return ""
		case s.rest[0] == '#':
			s.take(strings.IndexByte(s.rest, '\n'))
		case s.rest[0] == '[' || s.rest[0] == ']':
			return s.take(1)
		case s.rest[0] == '"':
			length := strings.IndexByte(s.rest[1:], '"')
			if length < 0 {
				s.failf("a string has no closing quotation mark")
			}
			return s.take(length + 2)
		default:
			return s.take(strings.IndexFunc(s.rest, func(r rune) bool { return unicode.IsSpace(r) || r == '[' || r == ']' }))
		}
	}
	return ""
}

func (s *gmlScanner) take(length int) string {
	taken := s.rest[:length]
	s.rest, s.at = s.rest[length:], s.at+strings.Count(taken, "\n")
	return taken
}

// list reads keys and values up to the end of a list, or of the text at depth 0. The
// value "[" opens a list, which is skipped unless use reads it and says so.
func (s *gmlScanner) list(depth int, use func(key, value string) bool) {
	if depth > maxDepth {
		s.fail(errTooDeep)
	}
	for s.err == nil {
		s.fail(s.step())
		key := s.token()
		if key == "]" && depth > 0 || key == "" && depth == 0 {
			return
		}
		switch value := s.token(); {
		case value == "":
			s.at = 0
			s.failf("it is cut short")
		case !gmlKey.MatchString(key) || value == "]":
			s.refuseLine("is not a key and its value")
		case !use(key, value) && value == "[":
			s.list(depth+1, func(_, _ string) bool { return false })
		}
	}
}

// fields reads a node or an edge, and returns the values of the given keys.
func (s *gmlScanner) fields(keys ...string) []string {
	values := make([]string, len(keys))
	s.list(2, func(key, value string) bool {
		for i := range keys {
			if key != keys[i] || value == "[" {
				continue
			}
			if values[i] != "" && key != "label" && key != "name" {
				s.failf("%s is given twice", key)
			}
			values[i] = html.UnescapeString(strings.Trim(value, `"`))
		}
		return false
	})
	return values
}

func (s *gmlScanner) graph() (Record, error) {
	var labels, names []string
	var edges []namedEdge
	directed := false
	s.list(1, func(key, value string) bool {
		switch {
		case key == "directed":
			directed = value != "0"
		case key == "node" && value == "[":
			node := s.fields("id", "label", "name")
			s.declare(canonicalName(node[0]))
			labels, names = append(labels, node[1]), append(names, node[2])
			return true
		case key == "edge" && value == "[":
			edge := s.fields("source", "target")
			edges = s.note(edges, namedEdge{from: canonicalName(edge[0]), to: canonicalName(edge[1])})
			return true
		}
		return false
	})
	s.relabel(names)
	s.relabel(labels)
	s.joinDeclared(edges, directed)
	return s.record()
}
