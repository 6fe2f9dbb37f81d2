package rule

// IsSubtraction reports whether every move takes a number from a set and leaves
// whatever remains.
func (r Rule) IsSubtraction() bool {
	if kind := r.Kind(); kind != Finite && kind != Recurring {
		return kind == InfiniteSet
	}
	for k := range int64(r.Last() + r.Cycle() + 1) {
		if digit := r.Digit(k); digit != 0 && digit != Nothing|OneHeap {
			return false
		}
	}
	return true
}
