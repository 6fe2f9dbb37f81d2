package family

import (
	"strings"

	"github.com/kayles-go/kayles/internal/heap/formula"
)

// A Family is a rule whose sizes are formulas in single letters. The zero Family
// is refused.
type Family struct {
	kind  string // "K", "S", "allbut" or "reach"
	sizes []size
}

// A size is one number of a family's list.
type size struct {
	joint joint
	expr  formula.Expr
}

// A joint is what stands before a size.
type joint string

const (
	first       joint = ""
	comma       joint = ","
	upTo        joint = ".."    // the size ends a range, and so may equal the one before
	progression joint = ",...," // the size ends an arithmetic progression
)

// String returns text that [Parse] reads back, such as "K(a,a+1)".
func (f Family) String() string {
	return f.spell(func(i int) string { return f.sizes[i].expr.String() })
}

// spell writes the family with the given text for each size.
func (f Family) spell(sizeText func(i int) string) string {
	var list strings.Builder
	for i, s := range f.sizes {
		list.WriteString(string(s.joint) + sizeText(i))
	}
	return f.kind + "(" + list.String() + ")"
}

// Letters returns the family's letters, in the order of the alphabet.
func (f Family) Letters() []string { return f.letters().Names() }

func (f Family) letters() formula.Letters {
	var letters formula.Letters
	for _, s := range f.sizes {
		letters |= s.expr.Letters()
	}
	return letters
}

// MarshalText returns [Family.String].
func (f Family) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText is [Parse].
func (f *Family) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*f = parsed
	}
	return err
}
