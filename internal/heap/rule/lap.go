package rule

// Lap returns the least multiple of a period over which the recurring digits
// repeat too. Without any, that is the period.
func (r Rule) Lap(period int64) int64 {
	cycle := int64(max(r.Cycle(), 1))
	divisor := cycle
	for other := period % cycle; other != 0; {
		divisor, other = other, divisor%other
	}
	return period * (cycle / divisor)
}
