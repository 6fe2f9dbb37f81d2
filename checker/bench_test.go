package checker_test

import (
	"testing"

	"github.com/kayles-go/kayles"
)

func BenchmarkVerify(b *testing.B) {
	for _, rule := range []string{"0.356", "0.16", "0.56", "0.376", "0.354", "0.104", "S(1..100000)", "S(64,256,769,1025)"} {
		b.Run(rule, func(b *testing.B) {
			c := certify(b, kayles.MustParse(rule), 0)
			for b.Loop() {
				if err := verify(b, c, 1); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(encode(b, c))), "file-bytes")
		})
	}
}
