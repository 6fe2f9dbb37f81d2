package formula

import "testing"

func polynomialOf(t *testing.T, text string) (Polynomial, bool) {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e.Polynomial()
}

func TestInTermsOf(t *testing.T) {
	for _, c := range []struct {
		text, unit  string
		times, plus int64
		ok          bool
	}{
		{"71a", "a", 71, 0, true},
		{"5", "a+b", 0, 5, true},
		{"6a+1", "2a+1", 3, -2, true},
		{"(a+1)*(b-1)+a-b", "b*a", 1, -1, true},
		{"-(3-2*2^(a+a))", "2^(2a)", 2, -3, true},
		{"3a", "2a", 0, 0, false},
		{"2a+b", "a+b", 0, 0, false},
		{"2*(a/2)", "a", 0, 0, false},
		{"a*a", "a", 0, 0, false},
	} {
		p, _ := polynomialOf(t, c.text)
		unit, _ := polynomialOf(t, c.unit)
		if times, plus, ok := p.InTermsOf(unit); ok != c.ok || ok && (times != c.times || plus != c.plus) {
			t.Errorf("%+v: got %d, %d, %v", c, times, plus, ok)
		}
	}
}

func TestPolynomialGivesUp(t *testing.T) {
	const long = "(a+b+c+d+f+g+h+i)"
	for _, text := range []string{"2^40*a*2^40", "a+1/0", long + "*" + long + "*" + long + "*" + long} {
		if p, ok := polynomialOf(t, text); ok {
			t.Errorf("%s gives %v", text, p)
		}
	}
}
