package survey

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// A Format is a way to write rows, one a line. docs/surveys.md shows each.
type Format uint8

// The formats print as "table", "csv", "json", "markdown" and "latex".
const (
	Table    Format = iota // aligned columns for a terminal
	CSV                    // with the header rule,status,preperiod,period,saltus,max,heaps,limit
	JSON                   // an object a line, with those fields
	Markdown               // a pipe table
	LaTeX                  // a tabular that needs no package
)

var formatNames = [...]string{"table", "csv", "json", "markdown", "latex"}

func (f Format) String() string {
	if f > LaTeX {
		return "?"
	}
	return formatNames[f]
}

// MarshalText returns [Format.String].
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name, or the extension of its files without the
// dot: txt, jsonl, md or tex.
func (f *Format) UnmarshalText(text []byte) error {
	name := strings.TrimSpace(string(text))
	for format, extension := range [...]string{"txt", "csv", "jsonl", "md", "tex"} {
		if strings.EqualFold(name, extension) || strings.EqualFold(name, formatNames[format]) {
			*f = Format(format)
			return nil
		}
	}
	return fault.Invalidf("%s is not one of %s", fault.Quote(string(text)), strings.Join(formatNames[:], ", "))
}

// Write writes rows of this survey, from [Survey.Run] or [Survey.Merge].
func (s Survey) Write(w io.Writer, format Format, rows []Row) error {
	if w == nil {
		return fault.Nil("writer")
	}
	l, err := s.layout(format)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	out.WriteString(l.header())
	for _, row := range rows {
		out.WriteString(l.line(row))
	}
	out.WriteString(l.footer())
	return out.Flush()
}

// Stream runs the survey and writes each row as soon as it is due.
func (s Survey) Stream(ctx context.Context, w io.Writer, format Format, settings ...kayles.Setting) error {
	if w == nil {
		return fault.Nil("writer")
	}
	l, err := s.layout(format)
	if err != nil {
		return err
	}
	return l.stream(w, l.header(), s.All(ctx, settings...))
}

// A layout writes the lines of one survey in one format. Saved surveys are
// recognised by these very lines, so they must not change.
type layout struct {
	format    Format
	limit     int64
	nameWidth int // in a Table
}

func (s Survey) layout(format Format) (layout, error) {
	if format > LaTeX {
		return layout{}, fault.Invalidf("there is no format number %d", uint8(format))
	}
	l := layout{format: format, limit: s.Limit, nameWidth: len("rule")}
	if format == Table {
		const widest = 40 // a longer name pushes its own row aside
		for _, r := range s.Rules {
			l.nameWidth = min(max(l.nameWidth, utf8.RuneCountInString(r.name())), widest)
		}
	}
	return l, s.check()
}

// stream writes the opening text, the rows and the footer, each in one piece.
func (l layout) stream(w io.Writer, opening string, rows iter.Seq2[Row, error]) error {
	if _, err := io.WriteString(w, opening); err != nil {
		return err
	}
	for row, err := range rows {
		if err == nil {
			_, err = io.WriteString(w, l.line(row))
		}
		if err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, l.footer())
	return err
}

const (
	csvHeader   = "rule,status,preperiod,period,saltus,max,heaps,limit\n"
	jsonOpening = `{"rule":`
)

func (l layout) header() string {
	titles := l.lead("rule") + l.join(cells{"status", "preperiod", "period", "saltus", "max", fmt.Sprintf("heaps (limit %d)", l.limit)})
	switch l.format {
	case CSV:
		return csvHeader
	case JSON:
		return ""
	case Markdown:
		return titles + "| --- | --- | ---: | ---: | ---: | ---: | ---: |\n"
	case LaTeX:
		return "\\begin{tabular}{llrrrrr}\n\\hline\n" + titles + "\\hline\n"
	}
	return titles
}

func (l layout) footer() string {
	if l.format == LaTeX {
		return "\\hline\n\\end{tabular}\n"
	}
	return ""
}

// cells are those of a line after the name: status, preperiod, period, saltus,
// max and heaps.
type cells [6]string

func (l layout) line(row Row) string {
	c := cells{0: row.Status.String(), 4: strconv.FormatUint(uint64(row.Max), 10), 5: strconv.FormatInt(row.Heaps, 10)}
	if row.Status != kayles.Unknown {
		c[1], c[2], c[3] = strconv.FormatInt(row.Preperiod, 10), strconv.FormatInt(row.Period, 10), strconv.FormatUint(uint64(row.Saltus), 10)
	} else if l.format == Table {
		c[1], c[2], c[3] = "-", "-", "-"
	}
	return l.lead(row.name()) + l.join(c)
}

// lead returns a line up to its status. A name given in Go may hold anything, and
// stays text.
func (l layout) lead(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name)
	switch l.format {
	case CSV:
		if strings.IndexAny(strings.TrimSpace(name), "=+-@") == 0 { // a spreadsheet would run it
			name = "'" + name
		}
		if strings.ContainsAny(name, `,"`) {
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		return name + ","
	case JSON:
		quoted, _ := json.Marshal(name) // a string cannot fail
		return jsonOpening + string(quoted) + `,"status":"`
	case Markdown:
		return "| " + markdownEscapes.Replace(name) + " | "
	case LaTeX:
		return latexEscapes.Replace(name) + " & "
	}
	return fmt.Sprintf("%-*s  ", l.nameWidth, name)
}

// join returns a line from its status on.
func (l layout) join(c cells) string {
	switch l.format {
	case CSV:
		return fmt.Sprintf("%s,%d\n", strings.Join(c[:], ","), l.limit)
	case JSON:
		var pattern string
		if c[1] != "" {
			pattern = fmt.Sprintf(`"preperiod":%s,"period":%s,"saltus":%s,`, c[1], c[2], c[3])
		}
		return fmt.Sprintf(`%s",%s"max":%s,"heaps":%s,"limit":%d}`+"\n", c[0], pattern, c[4], c[5], l.limit)
	case Markdown:
		return strings.Join(c[:], " | ") + " |\n"
	case LaTeX:
		return strings.Join(c[:], " & ") + " \\\\\n"
	}
	width := len(strconv.FormatInt(l.limit, 10))
	return fmt.Sprintf("%-8s  %*s  %*s  %6s  %5s  %*s\n", c[0], max(width, 9), c[1], max(width, 6), c[2], c[3], c[4], max(width, 5), c[5])
}

var (
	markdownEscapes = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;")
	latexEscapes = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}")
)
