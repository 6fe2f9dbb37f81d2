package terms

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

func TestReadBFile(t *testing.T) {
	const plain = "1 [5 -6 7]"
	for file, want := range map[string]string{
		"1 5\n2 -6\n3 7\n": plain,
		"\ufeff# A000001\r\n\r\n 1\t5 # first\r\n2  −6\r\n3\u00a0+7": plain,
		"My terms, 2024\nn,a(n)\n1,5\n2,-6\n,\n3,7,\n":               plain,
		"\"n\";\"a\"\n\"1\";\"5.0\"\n2;-6.0\n3;7\n":                  plain,
		"-2 0\n-1 100000000000000000000000\n":                        "-2 [0 100000000000000000000000]",
		"```text\n1 5\n2 -6\n3 7\n```":                               plain,
		"5\n-6\n7\n":                                                 "0 [5 -6 7]",
		"[5, -6, 7]\n":                                               "0 [5 -6 7]",
	} {
		if first, terms, err := ReadBFile(strings.NewReader(file)); err != nil || fmt.Sprint(first, terms) != want {
			t.Errorf("%q gives %d, %v, %v; want %s", file, first, terms, err, want)
		}
	}
}

func TestReadBFileNamesTheFault(t *testing.T) {
	for file, want := range map[string]string{
		"":                  "no terms",
		"# only this\nn a":  "no terms",
		"1 5\n3 7\n":        "line 2: index 3 follows index 1",
		"1 5\n1 5\n":        "line 2: index 1 follows index 1",
		"1 5\n2\n":          `line 2: "2" is not an index and a term`,
		"1 5\n2 1,234\n":    `line 2: "2 1,234" is not an index and a term`,
		"5\n1,234\n":        `line 2: "1,234" is not one term`,
		"1 5\n2 1.000\n":    `line 2: the term "1.000" is not an integer`,
		"1 1.2E+20\n":       `line 1: the term "1.2E+20" is not an integer`,
		"1 5\ntotal 5\n":    `line 2: the index "total"`,
		"NaN 5\n2 6\n":      `line 1: the index "NaN"`,
		"n,a\n1,\n2,\n":     `line 2: "1," has an empty column`,
		"1 5 9\n2 6 9\n":    "line 2: the line before has 3 numbers",
		"1, 2, , 4, 5\n":    "line 1: a term is missing",
		"1 2 3 4 5 ...\n\n": `line 1: the term "..."`,
	} {
		if _, _, err := ReadBFile(strings.NewReader(file)); !errors.Is(err, kayles.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", file, err, want)
		}
	}
	if _, _, err := ReadBFile(strings.NewReader("0 " + strings.Repeat("9", mostDigits+1))); !errors.Is(err, kayles.ErrLimit) {
		t.Errorf("a long term gives %v", err)
	}
}

// listed yields the terms, and then the error if there is one.
func listed(terms []int64, err error) iter.Seq2[int64, error] {
	return func(yield func(int64, error) bool) {
		for _, term := range terms {
			if !yield(term, nil) {
				return
			}
		}
		if err != nil {
			yield(0, err)
		}
	}
}

func TestWriteBFileKeepsTheTermsBeforeAnError(t *testing.T) {
	var file strings.Builder
	if err := WriteBFile(&file, -1, listed([]int64{4, -5}, kayles.ErrLimit)); err != kayles.ErrLimit || file.String() != "-1 4\n0 -5\n" {
		t.Errorf("wrote %q, with the error %v", file.String(), err)
	}
}

// Whatever is read can be written and read again, and whatever is not is refused.
func FuzzReadBFile(f *testing.F) {
	for _, seed := range []string{"1 5\n2 -6\n", "n,a\n0,1\n", "1, 2, 3", "# c\n7\n8\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		first, terms, err := ReadBFile(strings.NewReader(file))
		if err != nil {
			if !errors.Is(err, kayles.ErrInvalid) && !errors.Is(err, kayles.ErrLimit) {
				t.Fatalf("%q gives %v", file, err)
			}
			return
		}
		if _, err := FindBigPeriod(first, terms); err != nil {
			t.Fatal(err)
		}
		var narrow []int64
		for _, term := range terms {
			narrow = append(narrow, term.Int64())
		}
		var written strings.Builder
		if err := WriteBFile(&written, first, listed(narrow, nil)); err != nil {
			t.Fatal(err)
		}
		if again, back, err := ReadBFile(strings.NewReader(written.String())); fmt.Sprint(again, back) != fmt.Sprint(first, narrow) {
			t.Fatalf("%q reads back as %d, %v, %v", written.String(), again, back, err)
		}
	})
}
