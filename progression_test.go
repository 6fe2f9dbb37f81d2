package kayles_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

func TestDots(t *testing.T) {
	for text, want := range map[string]string{
		"S(1,2,...,10)": "S(1..10)", "S(3,...,6)": "S(3..6)", "S(1...5)": "S(1..5)", "S(1..3,...,6)": "S(1..6)",
		"K(2,4,...,10)": "K(2,4,6,8,10)", "K(2, 4, …, 10)": "K(2,4,6,8,10)", `{2,4,\ldots,10}`: "S(2,4,6,8,10)",
		"S(2,4,..,8)": "S(2,4,6,8)", "S(2,4,. . .,8)": "S(2,4,6,8)", "S(2,4,...8)": "S(2,4,6,8)", "S(9,7,...,3)": "S(3,5,7,9)",
		"S(1, 3, 5 ... 9)": "S(1,3,5,7,9)", "S(1,3,...,7,9,12)": "S(1,3,5,7,9,12)", "S(1,2,...,4,10,20,...,40)": "S(1..4,10,20,30,40)",
		"K(2,5...9)": "K(2,5..9)", "S(1,3,5..7)": "S(1,3,5,6,7)", "allbut(2,4,...,8)": "allbut(2,4,6,8)",
		"0.61111....": "0.6[1]", "0.333…": "0.[3]", "4.33...": "4.[3]", "0.3030...": "0.[30]", "0.1373737...": "0.1[37]", "0.37373...": "0.[37]", "0.77000...": "0.77",
	} {
		if got, err := kayles.Parse(text); got != kayles.MustParse(want) || err != nil {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestDoubtfulDots(t *testing.T) {
	for text, want := range map[string]string{
		"S(1,2,4,...,64)": "equal steps", "S(1,2,4...64)": "equal steps", "S(2,2,...,8)": "equal steps", "S(1,3,...,10)": "do not reach 10",
		"S(1,3,5...10)": "do not reach 10", "S(4,6,...,2)": "do not reach 2", "S(1,3...9)": "range or a progression",
		"S(1,...,3,7,...,11)": "step open", "S(1,3,...)": "last size", "S(...,9)": "first sizes", "S(9,...,3)": "backwards",
		"0.3...": "0.[3]", "0.137...": "0.[137]", "0.611...": "0.6[1]", "0.01110111...": "0.[0111]",
		"0.6(1)": "0.6[1]", "0.{2,3}": "S(2,3)",
	} {
		if _, err := kayles.Parse(text); !errors.Is(err, kayles.ErrInvalid) || !strings.Contains(errors.Unwrap(err).Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := kayles.Parse("S(2,4,...,1e18)"); !errors.Is(err, kayles.ErrLimit) {
		t.Errorf("a huge progression: %v", err)
	}
}
