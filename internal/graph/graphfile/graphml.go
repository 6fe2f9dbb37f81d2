package graphfile

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

var xmlOpening = regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml|gexf)`)

func resemblesGraphML(d *document) bool { return xmlOpening.MatchString(d.opening()) }

// A graphMLReader goes through a file's elements.
type graphMLReader struct {
	*document
	decoder *xml.Decoder
	skipped int // lines before the decoder's first
}

// readGraphML reads the graphs of a GraphML file. Pins are called by their ids.
func readGraphML(d *document) (reading, error) {
	const bytesPerXMLCharacter = 2 // the decoder copies each token, which may be long
	if err := d.hold(bytesPerXMLCharacter * int64(len(d.text))); err != nil {
		return reading{}, err
	}
	r := graphMLReader{d, xml.NewDecoder(strings.NewReader(d.body())), d.firstLine().number - 1}
	r.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	var found reading
	err := r.children(func(root xml.StartElement) error {
		if root.Name.Local != "graphml" {
			return fault.Invalidf("it is XML of the kind %s, not graphml", fault.Quote(root.Name.Local))
		}
		return r.children(func(element xml.StartElement) error {
			if element.Name.Local != "graph" {
				return r.skip(element)
			}
			record, err := r.graph(element)
			found.records = append(found.records, record)
			return err
		})
	})
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fault.Invalidf("line %d: %s", r.skipped+syntax.Line, fault.Quote(syntax.Msg))
	}
	return found, err
}

// children hands use each element up to the end of the open one. use reads it to its end.
func (r graphMLReader) children(use func(xml.StartElement) error) error {
	for {
		token, err := r.decoder.Token()
		if _, syntax := errors.AsType[*xml.SyntaxError](err); err != nil && err != io.EOF && !syntax {
			err = fault.Invalidf("%s", fault.Quote(err.Error()))
		}
		switch element := token.(type) {
		case xml.StartElement:
			err = use(element)
		case xml.EndElement:
			return nil
		}
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = r.step()
		}
		if err != nil {
			return err
		}
	}
}

func (r graphMLReader) lineNumber() int {
	number, _ := r.decoder.InputPos()
	return r.skipped + number
}

// skip passes an element that says nothing of the graph's shape, and refuses any other.
func (r graphMLReader) skip(element xml.StartElement) error {
	switch element.Name.Local {
	case "key", "data", "desc", "port":
		return r.skipChildren(0)
	}
	return line{number: r.lineNumber()}.wrap(fault.Invalidf("the element %s is not read here; a figure has nodes and edges, and no hyperedges or nested graphs", fault.Quote(element.Name.Local)))
}

func (r graphMLReader) skipChildren(depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	return r.children(func(xml.StartElement) error { return r.skipChildren(depth + 1) })
}

func (r graphMLReader) graph(graph xml.StartElement) (Record, error) {
	b := r.newBuilder()
	var edges []namedEdge
	directedByDefault := attribute(graph, "edgedefault") == "directed"
	err := r.children(func(element xml.StartElement) error {
		b.at = r.lineNumber()
		switch element.Name.Local {
		case "node":
			b.declare(attribute(element, "id"))
		case "edge":
			said := attribute(element, "directed")
			directed := said == "true" || said == "1" || said == "" && directedByDefault
			edges = b.note(edges, namedEdge{from: attribute(element, "source"), to: attribute(element, "target"), directed: directed})
		default:
			return r.skip(element)
		}
		if b.err != nil {
			return b.err
		}
		return r.children(r.skip)
	})
	if err != nil {
		return Record{}, err
	}
	b.joinDeclared(edges, false)
	return b.record()
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
