package hunt

import (
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/kernel"
)

// How many probes there are besides the rare heaps. Tuned with BenchmarkEngines.
const (
	smallProbes = 512 // the first heaps, whose values are like no others

	// Others are spread evenly. Marking pays while many splits bring a new value, so their
	// number goes by the largest value.
	spreadForValue, spreadForValueMasked = 2, 0.7
)

// A Plan says which heaps are probes. The zero Plan takes only a sample of the heaps.
type Plan struct {
	masked bool
	mask   sparsity.Mask
}

// Masked returns the plan that also takes every heap which is rare under a mask. A split
// with a common value has a rare part, so only rare values need a hunt.
func Masked(mask sparsity.Mask) Plan { return Plan{masked: true, mask: mask} }

// mustProbe reports whether a heap has to be a probe.
func (p Plan) mustProbe(heap int, value uint16) bool {
	return p.masked && p.mask.Rare(int64(heap), value)
}

// covers reports whether each split that gives a heap the option value has a probe as a part.
func (p Plan) covers(heap int, value uint16) bool {
	return p.masked && !p.mask.Rare(int64(heap), value)
}

// spread returns about how many probes are spread evenly.
func (p Plan) spread(largest uint32) int {
	if p.masked {
		return 1 + int(spreadForValueMasked*float64(largest))
	}
	return 1 + int(spreadForValue*float64(largest))
}

// probes returns the probes among the heaps with these values. The heaps below batch are
// among them, which leaves few gaps for the last step to fill.
func (p Plan) probes(values []uint16, largest uint32, batch int) (probes []kernel.Probe) {
	half := len(values) / 2
	spacing := half/p.spread(largest) | 1 // odd, so that both parities are taken
	for heap := 1; heap < len(values); heap++ {
		sampled := heap <= max(batch, smallProbes) || heap < half && heap%spacing == 0
		if sampled || p.mustProbe(heap, values[heap]) {
			probes = append(probes, kernel.NewProbe(heap, values[heap]))
		}
	}
	return probes
}
