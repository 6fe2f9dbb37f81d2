package formula

import (
	"slices"
	"strings"
)

// A Polynomial maps products of factors to their coefficients, none of which is 0. A
// factor is a letter, or a part that is not multiplied out, such as 2^a or gcd(a,b).
// Expressions with equal polynomials are equal for all values of their letters.
type Polynomial map[product]int64

// A product is the spellings of its factors, sorted and parted by spaces.
type product string

// one is the product of no factors.
const one product = ""

const (
	// mostProducts keeps brackets from being multiplied out without end.
	mostProducts = 256
	// largestCoefficient leaves room to add and subtract coefficients.
	largestCoefficient = 1 << 60
)

// Polynomial multiplies e out, unless that gives too many or too large coefficients.
func (e Expr) Polynomial() (p Polynomial, ok bool) {
	p = Polynomial{}
	if e.Letters() == 0 {
		constant, err := e.Eval(nil)
		return p, err == nil && p.add(one, constant, 1)
	}
	if e.Op != Negate && e.Op != Add && e.Op != Subtract && e.Op != Multiply {
		return Polynomial{product(e.Simplified().String()): 1}, true
	}
	left, ok := e.Args[0].Polynomial()
	if !ok || e.Op == Negate {
		return p, ok && p.addProduct(left, Polynomial{one: -1})
	}
	right, ok := e.Args[1].Polynomial()
	switch {
	case !ok:
		return nil, false
	case e.Op == Multiply:
		return p, p.addProduct(left, right)
	case e.Op == Subtract:
		return left, left.addProduct(right, Polynomial{one: -1})
	}
	return left, left.addProduct(right, Polynomial{one: 1})
}

// addProduct adds x times y to p, and reports whether p is still within bounds.
func (p Polynomial) addProduct(x, y Polynomial) bool {
	for xFactors, xTimes := range x {
		for yFactors, yTimes := range y {
			factors := strings.Fields(string(xFactors + " " + yFactors))
			slices.Sort(factors)
			if !p.add(product(strings.Join(factors, " ")), xTimes, yTimes) {
				return false
			}
		}
	}
	return true
}

// add adds x*y to one coefficient, and reports whether p is still within bounds.
func (p Polynomial) add(to product, x, y int64) bool {
	more, err := multiply(x, y)
	if err != nil || abs(more) > largestCoefficient {
		return false
	}
	p[to] += more
	if p[to] == 0 {
		delete(p, to)
	}
	return abs(p[to]) <= largestCoefficient && len(p) <= mostProducts
}

// Content returns the greatest common divisor of p's coefficients, or 0 if p is a constant.
func (p Polynomial) Content() (content int64) {
	if _, hasConstant := p[one]; hasConstant && len(p) == 1 {
		return 0
	}
	for _, times := range p {
		content = gcd(content, times)
	}
	return content
}

// Over returns p divided by a divisor of its content.
func (p Polynomial) Over(divisor int64) Polynomial {
	quotient := Polynomial{}
	for factors, times := range p {
		quotient[factors] = times / divisor
	}
	return quotient
}

// InTermsOf returns the integers, if there are any, for which p = times*unit + plus.
// The unit must not be a constant.
func (p Polynomial) InTermsOf(unit Polynomial) (times, plus int64, ok bool) {
	for factors := range unit {
		if factors != one {
			times = p[factors] / unit[factors]
		}
	}
	rest := Polynomial{}
	ok = rest.addProduct(p, Polynomial{one: 1}) && rest.addProduct(unit, Polynomial{one: -times})
	plus = rest[one]
	delete(rest, one)
	return times, plus, ok && len(rest) == 0
}

// Least returns the least value of p for letters from 1 on, if p plainly grows with
// them: its factors are letters, and only its constant may be negative.
func (p Polynomial) Least() (least int64, ok bool) {
	for factors, times := range p {
		onlyLetters := !slices.ContainsFunc(strings.Fields(string(factors)), func(factor string) bool { return len(factor) > 1 })
		sum, err := add(least, times)
		if err != nil || factors != one && (times < 0 || !onlyLetters) {
			return 0, false
		}
		least = sum
	}
	return least, true
}
