package terms

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/text"
)

// The limits of ReadBFile. The OEIS itself takes terms of up to 1,000 digits.
const (
	mostBytes  = 1 << 29
	mostTerms  = 1 << 25
	mostDigits = 100_000 // the time to read a term grows with the square of its length
)

// ReadBFile reads lines "n a(n)" whose indices n go up by one, and returns the first
// index and the terms, which may be negative or large.
//
// The two numbers may be parted by spaces, a tab, a comma or a semicolon, so a table
// saved as CSV will do. Empty lines, comments from # on, Markdown fences and lines of words
// before the first term are skipped. Terms without indices, one a line or three or
// more on a single line, are read too, and counted from 0.
//
// Anything else is refused with [kayles.ErrInvalid] and the number of its line. More
// than 2^25 terms, 100,000 digits in a term or 512 MiB give [kayles.ErrLimit].
func ReadBFile(r io.Reader) (first int64, terms []*big.Int, err error) {
	content, err := text.ReadAll(r, mostBytes)
	if err != nil {
		return 0, nil, err
	}
	var file bFile
	number := 0
	for line := range strings.Lines(content) {
		number++
		if err := file.addLine(line); err != nil {
			return 0, nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(file.terms) == 0 {
		return 0, nil, fault.Invalidf(`there are no terms; a b-file has lines such as "0 1", an index and then its term`)
	}
	return file.first, file.terms, nil
}

// A bFile is what has been read so far.
type bFile struct {
	columns int // how many numbers the first line of terms has; 0 before it
	first   int64
	terms   []*big.Int
}

// indexed is the number of columns of a b-file proper.
const indexed = 2

func (f *bFile) addLine(line string) error {
	line, _, _ = strings.Cut(line, "#")
	fields := strings.FieldsFunc(line, isSeparator)
	if len(fields) == 0 || strings.HasPrefix(line, "```") || f.columns == 0 && isHeading(fields) {
		return nil
	}
	if f.columns == 0 {
		f.columns = len(fields)
	}
	switch shown := strings.TrimSpace(line); {
	case f.columns > indexed && len(f.terms) > 0:
		return fault.Invalidf("the line before has %d numbers; give an index and a term on each line, or all terms on one line", f.columns)
	case f.columns > indexed && missingTerm.MatchString(line):
		return fault.Invalidf("a term is missing between two separators in %s", fault.Quote(shown))
	case len(fields) == 1 && strings.ContainsAny(line, ",;"):
		return fault.Invalidf("%s has an empty column; give an index and a term, or a term alone", fault.Quote(shown))
	case len(fields) != f.columns && f.columns == indexed:
		return fault.Invalidf("%s is not an index and a term; write numbers without separators between their digits", fault.Quote(shown))
	case len(fields) != f.columns:
		return fault.Invalidf("%s is not one term, as the lines before are; write numbers without separators between their digits", fault.Quote(shown))
	case f.columns == indexed:
		if err := f.checkIndex(fields[0]); err != nil {
			return err
		}
		fields = fields[1:]
	}
	for _, field := range fields {
		if err := f.addTerm(field); err != nil {
			return err
		}
	}
	return nil
}

// isSeparator also counts the quotes of CSV, and the brackets round a printed list.
func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"[]{}`, c) }

var missingTerm = regexp.MustCompile(`[,;]\s*[,;].*\d`)

// isHeading reports whether a line is a title or the names of columns: it begins with
// a word. A word and then one number is rather a term with a faulty index.
func isHeading(fields []string) bool {
	return !startsWithDigit.MatchString(fields[0]) && (len(fields) != indexed || !startsWithDigit.MatchString(fields[1]))
}

var startsWithDigit = regexp.MustCompile(`^[-+−]?\pN`)

// checkIndex makes sure that an index is the next one.
func (f *bFile) checkIndex(field string) error {
	index, err := strconv.ParseInt(plainInteger(field), 10, 64)
	if err != nil || index == math.MaxInt64 {
		return fault.Invalidf("the index %s is not an integer of at most 18 digits", fault.Quote(field))
	}
	if len(f.terms) == 0 {
		f.first = index
	}
	if next := f.first + int64(len(f.terms)); index != next {
		return fault.Invalidf("index %d follows index %d; the indices must go up by 1", index, next-1)
	}
	return nil
}

func (f *bFile) addTerm(field string) error {
	switch {
	case len(f.terms) == mostTerms:
		return fault.Limitf("there are more than %d terms", mostTerms)
	case len(field) > mostDigits:
		return fault.Limitf("a term has more than %d digits", mostDigits)
	}
	term, ok := new(big.Int).SetString(plainInteger(field), 10)
	if !ok {
		return fault.Invalidf("the term %s is not an integer written out in full", fault.Quote(field))
	}
	f.terms = append(f.terms, term)
	return nil
}

// plainInteger undoes a typeset minus sign, and the ".0" of a column of floats.
func plainInteger(field string) string {
	return strings.TrimSuffix(strings.Replace(field, "−", "-", 1), ".0")
}
