package impartial

import "iter"

// sequence turns a function that yields results into an iterator, which ends with the
// function's error if it has one. Once yield has returned false, that must be nil.
func sequence[T any](produce func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := produce(func(result T) bool { return yield(result, nil) }); err != nil {
			var none T
			yield(none, err)
		}
	}
}

// filter yields the results that pass a test.
func filter[T any](results iter.Seq2[T, error], test func(T) (bool, error)) iter.Seq2[T, error] {
	return sequence(func(yield func(T) bool) error {
		for result, err := range results {
			if err != nil {
				return err
			}
			passes, err := test(result)
			if err != nil || passes && !yield(result) {
				return err
			}
		}
		return nil
	})
}

// convert yields what a function makes of each result.
func convert[From, To any](results iter.Seq2[From, error], change func(From) (To, error)) iter.Seq2[To, error] {
	return sequence(func(yield func(To) bool) error {
		for result, err := range results {
			if err != nil {
				return err
			}
			changed, err := change(result)
			if err != nil || !yield(changed) {
				return err
			}
		}
		return nil
	})
}

// chain yields the results of each of count iterators in turn.
func chain[T any](count int, results func(i int) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for i := range count {
			for result, err := range results(i) {
				if !yield(result, err) || err != nil {
					return
				}
			}
		}
	}
}

// lazily yields from an iterator that is not made until the loop begins.
func lazily[T any](create func() (iter.Seq2[T, error], error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		results, err := create()
		if err != nil {
			var none T
			yield(none, err)
		} else if results != nil {
			results(yield)
		}
	}
}
