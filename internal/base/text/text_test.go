package text

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/kayles-go/kayles/internal/base/fault"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	texts := []string{"", "1 2\n", "·77\n", "Al Zoë", "Zoë Zoé\n", strings.Repeat("1 2\n", 3000) + "Zoë–Al\n", strings.Repeat("•", 5000)}
	for _, want := range texts {
		for _, e := range encodings {
			saved, _ := e.NewEncoder().String(strings.ReplaceAll(want, "\n", "\r\n"))
			for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				if got, err := ReadAll(r, 1<<20); got != want || err != nil {
					t.Errorf("%.20q in %v: got %.20q, %v", want, e, got, err)
				}
			}
		}
	}
}

func TestALineNeedsNoMoreInput(t *testing.T) {
	for _, want := range []string{"A_\n", "●●\n"} {
		r := io.MultiReader(strings.NewReader(want), iotest.ErrReader(errors.New("read too far")))
		if got, err := bufio.NewReader(NewReader(r)).ReadString('\n'); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestTheMarkIsDropped(t *testing.T) {
	if got, err := io.ReadAll(NewReader(strings.NewReader("\xff\xfe1\x00"))); string(got) != "1" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLimit(t *testing.T) {
	if _, err := ReadAll(strings.NewReader("12345"), 4); !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v", err)
	}
}
