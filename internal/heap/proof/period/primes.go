package period

// PrimeFactors lists the primes that divide n, each as often as it does. A period is
// the least if it can spare none of them.
func PrimeFactors(n int64) (primes []int64) {
	for divisor := int64(2); divisor <= n/divisor; divisor++ {
		for ; n%divisor == 0; n /= divisor {
			primes = append(primes, divisor)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}
