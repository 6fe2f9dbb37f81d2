package family

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"pgregory.net/rapid"
)

func names(ctx context.Context, f Family, largest int64) ([]string, error) {
	var list []string
	for m, err := range f.Members(ctx, largest) {
		if err != nil {
			return list, err
		}
		list = append(list, m.Name)
	}
	return list, nil
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"k( A , A + 1 )": "K(a,a+1)", "(a,b)-Kayles": "K(a,b)", "{a, b, a+b}": "S(a,b,a+b)", "S({a;2 b})": "S(a,2b)", `$\{a,b\}$`: "S(a,b)",
		"subtraction(ta,tb)": "S(t*a,t*b)", "all-but(a,)": "allbut(a)", "Reach(2*t)": "reach(2t)", "reach(2^{t})": "reach(2^t)",
		"K(1..a)": "K(1..a)", "S(1-3,a-1)": "S(1..3,a-1)", "S(gcd(a,b),1e3)": "S(gcd(a,b),1000)", "Ｋ（ａ，ａ²）": "K(a,a^2)",
		"S(a,2a,…,5a)": "S(a,2a,...,5a)", `S(1,2,\ldots,n)`: "S(1,2,...,n)", "K(e,2e)": "K(e,2*e)", "S(1,...,n)": "S(1..n)",
	} {
		f, err := Parse(text)
		if f.String() != want || err != nil || MustParse(want).String() != want {
			t.Errorf("%s gives %v, %v; want %s", text, f, err, want)
		}
	}
}

func TestRulesHaveNoLetters(t *testing.T) {
	for _, text := range []string{"0.3F", "0.a", "K(1,1e3)", "S(squares)", "S(sqares)", "S(odd)", "K(1,2)", "K(?,1e2)", "reach 3", "K(1,", ""} {
		if _, err := Parse(text); HasLetters(text) || !errors.Is(err, kayles.ErrInvalid) {
			t.Errorf("%s passes for a family: %v", text, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"K(a,b": "closing bracket", "Q(a)": "letters belong in", "K(a,?)": "letters and question marks", "S(a b)": "a list or a product",
		"reach(a,b)": "one size", "S(a,,b)": "empty", "S(a,b,...)": "a size on each side", "S(a,2a...5a)": "a range or a progression",
		"S(2,4,...,n)": "at n = 5: rule \"S(2,4,...,5)\": steps of 2", "K(e,2e+1)": "a number or a sum",
		"K(a,a)": "no choice", "S(6/(a-1))": "at a = 1 the size 6/(a-1) divides by 0", "S(a^a^a)": "at a = 3 the size 7625597484987 is above",
	} {
		f, err := Parse(text)
		if err == nil {
			_, err = names(t.Context(), f, 5)
		}
		if !errors.Is(err, kayles.ErrInvalid) && !errors.Is(err, kayles.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, err := names(t.Context(), Family{}, 5); !errors.Is(err, kayles.ErrInvalid) {
		t.Errorf("the zero Family: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := names(ctx, MustParse("K(a,b,a)"), 1e6); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestMembers(t *testing.T) {
	for text, want := range map[string]string{
		"K(b,a)": "K(1,2) K(1,3) K(2,3)", "K(a-1,a)": "K(1,2) K(2,3)", "K(1..a)": "K(1..1) K(1..2) K(1..3)",
		"reach(2t)": "reach(2) reach(4) reach(6)", "S(a,b,a+b)": "S(1,2,3) S(1,3,4) S(2,3,5)", "S(a+b,4)": "S(2,4) S(3,4) S(3,4)",
	} {
		if got, err := names(t.Context(), MustParse(text), 3); strings.Join(got, " ") != want || err != nil {
			t.Errorf("%s gives %v, %v; want %s", text, got, err, want)
		}
	}
	for m, err := range MustParse("S(a,3a,...,7a)").Members(t.Context(), 3) {
		if a := m.Parameters["a"]; m.Game != kayles.MustParse(fmt.Sprintf("S(%d,%d,%d,%d)", a, 3*a, 5*a, 7*a)) || err != nil {
			t.Errorf("%s is %v, %v", m.Name, m.Game, err)
		}
	}
	// All 14^12 choices could never be tried one by one.
	if got, err := names(t.Context(), MustParse("S(a,b,c,d,e,f,g,h,i,j,k,l)"), 14); len(got) != 91 || err != nil {
		t.Errorf("twelve sizes of 14: got %d members, %v", len(got), err)
	}
}

func TestMembersAreTheChoicesThatIncrease(t *testing.T) {
	pool := []string{"1", "4", "a", "b", "c", "a-1", "2b", "a+c", "7-b", "ac/2", "max(b,c)"}
	rapid.Check(t, func(t *rapid.T) {
		sizes := slices.Concat(rapid.SliceOfN(rapid.SampledFrom(pool), 0, 2).Draw(t, "first"), []string{"a+b+c-2"}, rapid.SliceOfN(rapid.SampledFrom(pool), 0, 1).Draw(t, "last"))
		const largest = 5
		var want []string
		for i := range int64(largest * largest * largest) {
			p := Parameters{"a": i/largest/largest + 1, "b": i/largest%largest + 1, "c": i%largest + 1}
			values := []int64{0}
			for _, size := range sizes {
				values = append(values, must(MustParseFormula(size).Eval(p)))
			}
			if slices.IsSorted(values) && len(slices.Compact(slices.Clone(values))) == len(values) {
				want = append(want, strings.NewReplacer("[", "S(", " ", ",", "]", ")").Replace(fmt.Sprint(values[1:])))
			}
		}
		got, err := names(context.Background(), MustParse("S("+strings.Join(sizes, ",")+")"), largest)
		if !slices.Equal(got, want) || (err != nil) != (len(want) == 0) {
			t.Fatalf("%v gives %v, %v; want %v", sizes, got, err, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"K(a,a+1)", "{1..a,gcd(a,b)}", "reach(2t)", "S(a,2a,...,5a)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text)
		if err != nil || len(text) > 100 {
			return
		}
		if back, err := Parse(parsed.String()); err != nil || !slices.Equal(back.Letters(), parsed.Letters()) {
			t.Errorf("%q prints as %v, which reads back as %v, %v", text, parsed, back, err)
		}
	})
}

// BenchmarkCountMembers tries choices, none of which fits, until it must give up.
func BenchmarkCountMembers(b *testing.B) {
	for b.Loop() {
		if _, err := MustParse("K(a,b,b)").count(b.Context(), 1e6); !errors.Is(err, kayles.ErrLimit) {
			b.Fatal(err)
		}
	}
}
