package survey

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// A ruleLine is a line of a file without a header: one rule, a list of rules, or a
// rule and columns of numbers about it.
type ruleLine struct {
	number    int
	text      string
	cells     []string
	separator byte // between the cells
}

var (
	// bullet matches what Markdown puts before an item. "4." is a rule, unless "3." came before.
	bullet = regexp.MustCompile(`^(?:[-*+]|\d+\)|(?:[1-35-9]|\d\d+)\.) +`)
	// splitCode matches a code with a blank among its digits, which Parse would close up.
	splitCode = regexp.MustCompile(`^["']?[\d.,·•?!]+[\dA-Fa-f?\[\]]*(?:[.,·•]\s*)?[\dA-Fa-f?\[\]]*[\dA-Fa-f?\]][\s\p{Z}]+[\dA-Fa-f?]`)
	// commaCodes matches codes with decimal commas, and whole numbers, with blanks between.
	commaCodes = regexp.MustCompile(`^[04],[\dA-Fa-f?]+(,? +([04],)?[\dA-Fa-f?]+)+$`)
	// codeOrList matches what is meant as a rule, even if it is a wrong one.
	codeOrList = regexp.MustCompile(`^["']?(\d*!?\??[.,·•]|.*[({])`)
	// figureCell matches what stands in the other columns of a table of results.
	figureCell = regexp.MustCompile(`^(0|[1-9]\d*|[-–—?]?|(?i:proved|apparent|unknown|open))$`)
)

// eachLine hands use the rules of a text that has no header.
func eachLine(text string, use func(number int, entry string) error) error {
	shape := shapeOf(text)
	for l := range ruleLines(text) {
		entries, err := l.rules(shape)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := use(l.number, entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// ruleLines yields the lines that are not blank or comments, cut into cells.
func ruleLines(text string) iter.Seq[ruleLine] {
	return func(yield func(ruleLine) bool) {
		number, afterThird := 0, false
		for line := range strings.Lines(text) {
			number++
			l := ruleLine{number: number, text: content(line)}
			if strings.Trim(l.text, `",;`) == "" || isTableRule(l.text) {
				continue
			}
			if afterThird {
				l.text = strings.TrimPrefix(l.text, "4. ")
			}
			afterThird = strings.HasPrefix(l.text, "3. ")
			if strings.ContainsAny(l.text, " \u00a0\t,;|`") {
				l.cut()
			}
			if !yield(l) {
				return
			}
		}
	}
}

// cut fills in the cells, unless the line is one rule with blanks or commas of its own.
func (l *ruleLine) cut() {
	l.text = strings.TrimLeft(strings.ReplaceAll(l.text, "\u00a0", " "), ",; \t")
	l.text = withoutMarkdown(bullet.ReplaceAllString(l.text, ""))
	if len(splitOutsideBrackets(l.text, '\t')) == 1 && !splitCode.MatchString(l.text) && isRule(l.text) {
		return
	}
	for _, separator := range []byte("\t|;, ") {
		if separator == ',' && commaCodes.MatchString(l.text) {
			continue
		}
		cells := splitOutsideBrackets(l.text, separator)
		if len(cells) > 1 {
			l.cells, l.separator = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), separator
			return
		}
	}
}

// splitOutsideBrackets cuts a text into trimmed cells. Blanks in a row count as one.
func splitOutsideBrackets(text string, separator byte) (cells []string) {
	depth, quoted, start := 0, false, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text), text[i] == separator && depth == 0 && !quoted:
			cell := withoutMarkdown(strings.Trim(text[start:i], " \t,"))
			if cell != "" || separator != ' ' {
				cells = append(cells, cell)
			}
			start = i + 1
		case text[i] == '"':
			quoted = !quoted
		case text[i] == '(' || text[i] == '{':
			depth++
		case text[i] == ')' || text[i] == '}':
			depth--
		}
	}
	return cells
}

var markdownEscape = regexp.MustCompile(`\\([\[\]_*!])`)

// withoutMarkdown removes the marks of code, emphasis and mathematics around a cell.
func withoutMarkdown(cell string) string {
	for _, mark := range []string{"**", "*", "`", "$"} {
		inner := strings.TrimSuffix(strings.TrimPrefix(cell, mark), mark)
		if len(inner) == len(cell)-2*len(mark) && !strings.Contains(inner, mark) {
			cell = inner
		}
	}
	if strings.Contains(cell, `\`) {
		return markdownEscape.ReplaceAllString(cell, "$1")
	}
	return cell
}

// isTableRule reports whether a line is the one under the header of a Markdown table.
func isTableRule(line string) bool {
	return strings.Contains(line, "-") && len(line) > 2 && strings.Trim(line, "|:-+ \t") == ""
}

// isRule reports whether a text is one rule or pattern.
func isRule(text string) bool {
	_, err := kayles.Parse(strings.NewReplacer("?", "4", "？", "4").Replace(text))
	return err == nil
}

// A fileShape is what all lines together say of whether cells are columns.
type fileShape struct {
	isGrid  bool // several lines, each with as many cells
	grouped bool // every line with blanks may be a code whose digits are in groups
}

func shapeOf(text string) fileShape {
	shape := fileShape{isGrid: true, grouped: true}
	lines, width := 0, 0
	for l := range ruleLines(text) {
		shape.isGrid = shape.isGrid && (lines == 0 || len(l.cells) == width)
		shape.grouped = shape.grouped && (l.separator != ' ' || l.mayBeGrouped())
		lines, width = lines+1, len(l.cells)
	}
	shape.isGrid = shape.isGrid && lines > 1
	return shape
}

// mayBeGrouped holds for 0.123 456 7 and 0.7 7. No one writes digits in pairs.
func (l ruleLine) mayBeGrouped() bool {
	group := len(l.cells[0]) - len("0.")
	last := len(l.cells) - 1
	return group != 2 && len(l.cells[last]) <= max(group, 1) && !slices.ContainsFunc(l.cells[min(1, last):last], func(cell string) bool { return len(cell) != max(group, 1) })
}

// rules returns the entries of a line.
func (l ruleLine) rules(shape fileShape) ([]string, error) {
	if len(l.cells) == 0 {
		return []string{l.text}, nil
	}
	rules := slices.DeleteFunc(slices.Clone(l.cells), figureCell.MatchString)
	allAreRules := !slices.ContainsFunc(rules, func(cell string) bool { return !isRule(cell) && !codeOrList.MatchString(cell) })
	hasFigures := len(rules) < len(l.cells)
	isProse := l.separator == ',' && strings.Contains(l.text, ", ")
	switch {
	case len(l.cells) == 1:
		return l.cells, nil
	case len(rules) == 0 || !slices.ContainsFunc(rules, isRule):
		return []string{l.text}, nil // for the parser to say what is wrong
	case !allAreRules, l.separator == ' ' && rules[0] == "4.":
	case len(rules) == 2 && areOneGame(rules) && (shape.isGrid || hasFigures):
		return rules[:1], nil // a code and its name
	case !hasFigures && (!shape.isGrid || isProse):
		return rules, nil
	case len(rules) > 1, l.separator == ',' && !shape.isGrid:
	case l.separator == ' ' && shape.grouped && splitCode.MatchString(l.text), strings.HasSuffix(rules[0], "."):
		return nil, errSplitCode(l.number, l.text)
	default:
		return rules, nil
	}
	return nil, fault.Invalidf("line %d: %s is neither a list of rules nor plainly one rule and its numbers; write one rule a line, or add a header that calls one column rule", l.number, fault.Quote(l.text))
}

func areOneGame(names []string) bool {
	a, errA := kayles.Parse(names[0])
	b, errB := kayles.Parse(names[1])
	return errA == nil && errB == nil && a == b
}

func errSplitCode(number int, text string) error {
	return fault.Invalidf("line %d: %s may be one code with blanks in it, or several columns; leave the blanks out, or add a header that calls one column rule", number, fault.Quote(text))
}
