package survey

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/safefile"
)

// Save runs the survey into a file, which ends up holding just what
// [Survey.Stream] writes. If the file holds the first rows already, only the
// others are computed, so a survey that was killed at any moment resumes without
// losing or repeating a row. A file that holds anything else, such as other rules,
// another limit or another format, is refused and left as it is, and so is one
// that another survey is writing.
func (s Survey) Save(ctx context.Context, path string, format Format, settings ...kayles.Setting) (err error) {
	l, err := s.layout(format)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fault.Invalidf("%s is not an ordinary file, so a survey could not resume from it", fault.Quote(path))
	}
	file, err := safefile.OpenLocked(path, os.O_RDWR|os.O_CREATE)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault.Invalidf("cannot write %s: its directory does not exist", fault.Quote(path))
	case errors.Is(err, safefile.ErrInUse):
		return fault.Invalidf("cannot write %s: %w; give each survey its own file", fault.Quote(path), err)
	case err != nil:
		return err
	}
	safefile.SyncDirectory(path)
	defer func() {
		if closing := errors.Join(file.Sync(), file.Close()); err == nil {
			err = closing
		}
	}()
	kept, err := l.readSaved(ctx, bufio.NewReader(file), s.Rules)
	if err != nil {
		return fmt.Errorf("cannot resume from %s, which is left as it is: %w", fault.Quote(path), err)
	}
	if kept.complete {
		return nil
	}
	if kept.torn {
		if err := file.Truncate(kept.bytes); err != nil {
			return err
		}
	}
	// Writing at an offset, not appending, means that two runs of one survey put
	// the same bytes in the same places, even on a file system without locks.
	out := &syncer{Writer: io.NewOffsetWriter(file, kept.bytes), file: file, last: time.Now()}
	opening := l.header()
	if kept.bytes > 0 {
		opening = ""
	}
	return l.stream(out, opening, s.rowsFrom(ctx, kept.rows, settings))
}

// A syncer sends what was written on to the disk, at most once a second.
type syncer struct {
	io.Writer
	file *os.File
	last time.Time
}

func (s *syncer) Write(text []byte) (int, error) {
	n, err := s.Writer.Write(text)
	if err == nil && time.Since(s.last) >= time.Second {
		err, s.last = s.file.Sync(), time.Now()
	}
	return n, err
}

// saved tells how much of a survey a file holds.
type saved struct {
	rows     int
	bytes    int64 // of the header and those rows
	torn     bool  // a part of the next line follows
	complete bool
}

func (l layout) readSaved(ctx context.Context, r *bufio.Reader, rules []Rule) (saved, error) {
	header := l.header()
	opening := cmp.Or(header, jsonOpening)
	switch start, err := r.Peek(len(opening)); {
	case err != nil && err != io.EOF:
		return saved{}, err
	case !agree(string(start), opening):
		return saved{}, fault.Invalidf("it does not begin as this survey does in %v format with limit %d", l.format, l.limit)
	case len(start) < len(header):
		return saved{torn: true}, nil
	}
	r.Discard(len(header))
	kept := saved{bytes: int64(len(header))}
	for _, next := range rules {
		if err := budget.Stopped(ctx); err != nil {
			return saved{}, err
		}
		line, err := r.ReadString('\n')
		switch {
		case err == io.EOF && agree(strings.TrimRight(line, "\x00"), l.lead(next.name())): // a power cut can leave zeros
			kept.torn = line != ""
			return kept, nil
		case err != nil && err != io.EOF:
			return saved{}, err
		}
		if _, err := l.parse(line, next); err != nil {
			return saved{}, fmt.Errorf("line %d %w", strings.Count(header, "\n")+kept.rows+1, err)
		}
		kept.rows, kept.bytes = kept.rows+1, kept.bytes+int64(len(line))
	}
	rest, err := r.Peek(len(l.footer()) + 1)
	switch {
	case err != nil && err != io.EOF:
		return saved{}, err
	case !strings.HasPrefix(l.footer(), string(rest)):
		return saved{}, fault.Invalidf("it goes on after the %d rows of this survey", len(rules))
	}
	kept.complete = string(rest) == l.footer()
	return kept, nil
}

// agree reports whether one text begins with the other.
func agree(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

var (
	statusWord = regexp.MustCompile(`^(unknown|apparent|proved)`)
	number     = regexp.MustCompile(`\d+`)
)

// parse reads the row of a rule from a line, which must be just what the layout
// writes for that row. An error goes on from "line 7".
func (l layout) parse(line string, r Rule) (Row, error) {
	r.Name = r.name()
	row := Row{Rule: r}
	rest, named := strings.CutPrefix(line, l.lead(r.Name))
	var n []int64
	for _, digits := range number.FindAllString(rest, 7) {
		value, _ := strconv.ParseInt(digits, 10, 64) // an overflow fails the comparison below
		n = append(n, value)
	}
	if named && row.Status.UnmarshalText([]byte(statusWord.FindString(rest))) == nil {
		if row.Status != kayles.Unknown && len(n) >= 3 {
			row.Preperiod, row.Period, row.Saltus, n = n[0], n[1], kayles.Nimber(n[2]), n[3:]
		}
		if len(n) >= 2 {
			row.Max, row.Heaps = kayles.Nimber(n[0]), n[1]
		}
		switch {
		case l.line(row) == line:
			return row, nil
		case len(n) == 3 && n[2] != l.limit && strings.HasSuffix(line, "\n"):
			return Row{}, fault.Invalidf("is from a survey with limit %d, not %d", n[2], l.limit)
		}
	}
	return Row{}, fault.Invalidf("is %s, where the row of %s should be", fault.Quote(strings.TrimSuffix(line, "\n")), fault.Quote(r.Name))
}
