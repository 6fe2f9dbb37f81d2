package formula

// A Linear is a constant plus a whole multiple of each letter.
type Linear struct {
	Constant int64
	Times    Values
}

// Linear returns the linear form of e, if e is built from its letters by sums and
// constant multiples alone. It is then equal to e for all values of the letters.
func (e Expr) Linear() (form Linear, ok bool) {
	if e.Letters() == 0 {
		constant, err := e.Eval(nil)
		return Linear{Constant: constant}, err == nil
	}
	switch e.Op {
	case Letter:
		form.Times[e.Value] = 1
		return form, true
	case Negate:
		return form.plus(e.Args[0], -1)
	case Add, Subtract:
		sign := int64(1)
		if e.Op == Subtract {
			sign = -1
		}
		first, ok := e.Args[0].Linear()
		if ok {
			return first.plus(e.Args[1], sign)
		}
	case Multiply:
		constant, other := e.Args[0], e.Args[1]
		if constant.Letters() != 0 {
			constant, other = other, constant
		}
		if constant.Letters() == 0 {
			factor, err := constant.Eval(nil)
			form, ok = form.plus(other, factor)
			return form, ok && err == nil
		}
	}
	return Linear{}, false
}

// plus returns l + factor*e.
func (l Linear) plus(e Expr, factor int64) (sum Linear, ok bool) {
	term, ok := e.Linear()
	addTo := func(total *int64, coefficient int64) {
		product, err := multiply(coefficient, factor)
		if err == nil {
			*total, err = add(*total, product)
		}
		ok = ok && err == nil
	}
	addTo(&l.Constant, term.Constant)
	for place, coefficient := range term.Times {
		addTo(&l.Times[place], coefficient)
	}
	return l, ok
}

// Expr returns the plainest expression of l, such as 2a-b+1.
func (l Linear) Expr() Expr {
	var sum Expr
	join := func(coefficient int64, term Expr) {
		switch first := sum.Op == Number && sum.Value == 0; {
		case coefficient == 0:
		case first && coefficient > 0:
			sum = term
		case first:
			sum = Expr{Op: Negate, Args: []Expr{term}}
		case coefficient > 0:
			sum = binary(Add, sum, term)
		default:
			sum = binary(Subtract, sum, term)
		}
	}
	for place, coefficient := range l.Times {
		term := Expr{Op: Letter, Value: int64(place)}
		if abs(coefficient) > 1 {
			term = binary(Multiply, Expr{Value: abs(coefficient)}, term)
		}
		join(coefficient, term)
	}
	join(l.Constant, Expr{Value: abs(l.Constant)})
	return sum
}

// Simplified returns e with each linear part in its plainest form.
func (e Expr) Simplified() Expr {
	form, ok := e.Linear()
	if ok {
		return form.Expr()
	}
	simpler := Expr{Op: e.Op}
	for _, arg := range e.Args {
		simpler.Args = append(simpler.Args, arg.Simplified())
	}
	return simpler
}

func binary(op Op, x, y Expr) Expr { return Expr{Op: op, Args: []Expr{x, y}} }
