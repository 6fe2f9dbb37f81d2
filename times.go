package kayles

import "math/bits"

// Times returns the nim-product of n and m. With the nim-sum as addition it makes
// the nimbers a field, as are those below 2, 4, 16, 256, 2^16 and 2^32, so it never
// overflows. It gives the values of coin-turning games in two dimensions: in
// Turning Corners, the coin at (x, y) has the value x.Times(y).
func (n Nimber) Times(m Nimber) Nimber {
	width := 1
	for width < bits.Len64(uint64(n|m)) {
		width *= 2
	}
	return nimProduct(n, m, width)
}

// nimProduct multiplies two nimbers of a width in bits that is a power of 2. It
// writes each as high·F + low, where F is 2 to half the width. F times a smaller
// nimber is their ordinary product, and F·F = F + F/2.
func nimProduct(a, b Nimber, width int) Nimber {
	if a <= 1 || b <= 1 {
		return a * b
	}
	half := width / 2
	f := Nimber(1) << half
	aHigh, aLow, bHigh, bLow := a>>half, a&(f-1), b>>half, b&(f-1)
	lows := nimProduct(aLow, bLow, half)
	highs := nimProduct(aHigh, bHigh, half)
	all := nimProduct(aHigh^aLow, bHigh^bLow, half) // lows, highs and both mixed products
	return (all^lows)<<half ^ lows ^ nimProduct(highs, f/2, half)
}
